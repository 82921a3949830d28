// The aligned rows of a whole text. A long one scrolls, and only the blocks near the view are drawn;
// the others are empty, and hold their room.

import { h } from "../../lib/dom.js";
import { chipRow, targetOf } from "../../tokens/tokens.js";
import { drawBlock, spanOf } from "./block.js";
import { layOut } from "./cells.js";

/** @import { TextView } from "../../contract/render/compare/text.js" */
/** @import { Mode } from "../../tokens/tokens.js" */
/** @import { RowName } from "./block.js" */
/** @import { Span } from "./cells.js" */

// How far beyond the view to draw, in pixels.
const MARGIN = 100;
// In pixels. These only serve to guess the room of what is not drawn.
const CHARACTER_WIDTH = 14;
const ROW_HEIGHT = 32;

/**
 * @param {object} options
 * @param {(at: number, byPointer: boolean) => void} options.onPick hears of a character of the word
 * @param {(at: number) => void} [options.onScroll] hears of the first character in sight
 */
export function createRows({ onPick, onScroll }) {
  const element = chipRow("Tokens of each tokenizer", []);
  element.classList.add("tt-aligned");
  let layout = layOut({ text: "", rows: [], disputed: [] });
  /** @type {{ span: Span, holder: HTMLElement, isDrawn: boolean }[]} */
  let blocks = [];
  /** @type {RowName[]} */
  let names = [];
  /** @type {Mode} */
  let mode = "text";
  /** @type {Span | undefined} */
  let marked;
  let drawnWidth = 0;
  let ownScrollTop = 0; // where the box was last put, as against scrolled by the visitor
  /** @type {number | undefined} a character to put at the top, once the box has a size */
  let awaited;

  const allChips = () => [...element.querySelectorAll("span")].filter((s) => s.matches(".tt-chip"));

  function guessedHeight(/** @type {Span} */ span) {
    const perLine = Math.max(8, drawnWidth / CHARACTER_WIDTH);
    const paragraphs = layout.characters
      .slice(...span)
      .join("")
      .trimEnd()
      .split(/\n+/);
    const lines = paragraphs.reduce((sum, each) => sum + Math.ceil(each.length / perLine), 0);
    return Math.max(lines, 1) * (names.length + 1) * ROW_HEIGHT;
  }

  /** What is in sight stays where it is, even if the block lies above it and changes its height. */
  function fill(/** @type {typeof blocks[number]} */ block) {
    if (block.isDrawn) return;
    const { holder } = block;
    const [top, guessed] = [element.scrollTop, holder.offsetHeight];
    drawBlock(holder, layout.block(block.span), names, mode);
    holder.style.height = "";
    block.isDrawn = true;
    if (holder.offsetTop < top) element.scrollTop = top + holder.offsetHeight - guessed;
    showMark(holder);
  }

  function empty(/** @type {typeof blocks[number]} */ block) {
    block.holder.style.height = `${block.holder.offsetHeight}px`;
    block.holder.replaceChildren();
    block.isDrawn = false;
  }

  function isNearView(/** @type {typeof blocks[number]} */ { holder }) {
    const top = holder.offsetTop - element.scrollTop;
    return top < element.clientHeight + MARGIN && top + holder.offsetHeight > -MARGIN;
  }

  /** A drawn block may take less room than was guessed, which brings others into view. */
  function fillView() {
    if (!drawnWidth) return;
    const missing = () => blocks.find((block) => !block.isDrawn && isNearView(block));
    for (let block = missing(); block; block = missing()) fill(block);
    const far = blocks.filter((block) => block.isDrawn && !isNearView(block));
    for (const block of far) if (!block.holder.matches(":focus-within")) empty(block);
    if (!element.querySelector('[tabindex="0"]')) allChips()[0]?.setAttribute("tabindex", "0");
  }

  /** Draw afresh, and keep the first line in sight and the focus. */
  function redraw() {
    const top = awaited ?? (element.scrollTop ? inSight()[0] : 0);
    const focused = allChips().findIndex((chip) => chip.matches(":focus"));
    drawnWidth = element.clientWidth;
    blocks = layout.spans.map((span) => {
      const holder = h("div", { style: `height: ${guessedHeight(span)}px` });
      return { span, holder, isDrawn: false };
    });
    element.replaceChildren(...blocks.map((block) => block.holder));
    scrollTo(top);
    allChips()[focused]?.focus({ preventScroll: true });
  }

  /** @returns {Span} the text of the lines that are at least half in sight */
  function inSight() {
    const box = element.getBoundingClientRect();
    const spans = [...element.querySelectorAll(".tt-aligned-line")].flatMap((line) => {
      const { top, height } = line.getBoundingClientRect();
      const span = spanOf(line);
      return span && top + height / 2 > box.top && top + height / 2 < box.bottom ? [span] : [];
    });
    return [spans[0]?.[0] ?? 0, spans.at(-1)?.[1] ?? 0];
  }

  /** The line that holds a character, or the last one. */
  function lineAt(/** @type {number} */ at) {
    const block = blocks.findLast(({ span }) => span[0] <= at);
    if (block) fill(block);
    const lines = [...(block?.holder.querySelectorAll("div") ?? [])];
    return lines.findLast((line) => (spanOf(line)?.[0] ?? Infinity) <= at);
  }

  function scrollTo(/** @type {number} */ at) {
    awaited = drawnWidth ? undefined : at;
    if (!drawnWidth) return;
    // Drawing the blocks below may make room for the rest of the move.
    for (let move = 0; move < 2; move++) {
      element.scrollTop = lineAt(at)?.offsetTop ?? 0;
      fillView();
    }
    ownScrollTop = element.scrollTop;
  }

  function showMark(/** @type {HTMLElement} */ within) {
    const [from, to] = marked ?? [0, 0];
    for (const cell of within.querySelectorAll(".tt-source")) {
      const [start, end] = spanOf(cell) ?? [0, 0];
      cell.classList.toggle("tt-picked", start < to && end > from);
    }
  }

  element.addEventListener("scroll", () => {
    if (element.scrollTop === ownScrollTop) return;
    ownScrollTop = -1;
    fillView();
    onScroll?.(inSight()[0]);
  });
  element.addEventListener("click", (event) => {
    const span = spanOf(targetOf(event, ".tt-cell"));
    if (!span) return;
    const letter = layout.characters.slice(...span).findIndex((character) => character.trim());
    onPick(span[0] + Math.max(letter, 0), event.detail > 0);
  });
  // Drawing may resize the box again, which an observer must not do in its own turn.
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => (element.clientWidth === drawnWidth ? fillView() : redraw())),
  );
  observer.observe(element);
  // The widths were measured in a stand-in font if the real one was still on its way.
  document.fonts.addEventListener("loadingdone", redraw);

  return {
    element,
    inSight,
    /** Put a character's line at the top. `onScroll` does not hear of it. */
    scrollTo,
    /** Bring a character's line into sight, unless it is there. */
    follow(/** @type {number} */ at) {
      const line = drawnWidth ? lineAt(at) : undefined;
      const top = (line?.offsetTop ?? -1) - element.scrollTop;
      if (top < 0 || top + (line?.offsetHeight ?? 0) > element.clientHeight) scrollTo(at);
    },
    /** Underline a part of the text. */
    mark(/** @type {Span | undefined} */ span) {
      marked = span;
      showMark(element);
    },
    show(/** @type {TextView} */ view, /** @type {Mode} */ nextMode) {
      [layout, mode] = [layOut(view), nextMode];
      names = view.rows.map((row, index) => ({ ...row, name: view.totals[index].name }));
      element.classList.toggle("tt-scrolls", view.isLong);
      redraw();
    },
    /** Each row's tokens in the lines that are in sight. */
    tokensInSight: () => layout.block(inSight()).rows.map((row) => row.flatMap((c) => c.tokens)),
    dispose() {
      observer.disconnect();
      document.fonts.removeEventListener("loadingdone", redraw);
    },
  };
}
