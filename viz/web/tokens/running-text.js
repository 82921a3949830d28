// A long text's tokens, as the text itself in colours. Only the blocks near the view are drawn; the
// others are empty, and hold their room.

import { h, patchChildren, reveal } from "../lib/dom.js";
import { readable } from "../lib/text.js";
import { overlaps } from "./hover.js";
import { blocksOf, countBelow, layOut, partsOf } from "./token-layout.js";
import { itemOf, linked, lookOf, targetOf, tokenLabel } from "./tokens.js";

/** @import { RunningText } from "../contract/render/running_text.js" */
/** @import { Range } from "./token-layout.js" */
/** @import { Decoration, Mode, Place, Token } from "./tokens.js" */
/** @typedef {(token: Token, index: number) => Decoration | undefined} Decorate */

// How far beyond the view to draw, in pixels.
const MARGIN = 120;
// In em, of every monospaced font. It only serves to guess the room of what is not drawn.
const CHARACTER_WIDTH = 0.6;

function linesOf(/** @type {string} */ text, /** @type {number} */ columns) {
  const lines = text.replace(/\n$/, "").split("\n");
  return lines.reduce((sum, line) => sum + Math.ceil((line.length + 1) / columns), 0);
}

/** @param {Decorate} [decorate] is asked about each token as it is drawn */
export function createRunningText(decorate) {
  const element = h("div", {
    class: "tt-running-text",
    role: "group",
    "aria-label": "Tokens",
    tabindex: 0,
    onscroll: fillView,
    onkeydown: press,
  });
  let layout = layOut({ texts: [], runs: [], lost: [] }, []);
  /** @type {(Range & { holder: HTMLElement, lines: number })[]} */
  let blocks = [];
  /** @type {Map<HTMLElement, boolean>} the holders that are filled, and whether each is current */
  const filled = new Map();
  /** @type {WeakMap<HTMLElement, string>} what each holder was last filled with */
  const contents = new WeakMap();
  /** @type {Mode} */
  let mode = "text";
  /** @type {Place | null | undefined} */
  let marked = null;
  let columns = 120;

  function tokenAt(/** @type {number} */ index) {
    const token = layout.token(index);
    return Object.assign(token, decorate?.(token, index));
  }

  /**
   * @param {ReturnType<typeof partsOf>[number]} part
   * @param {Token | null} token
   * @param {number} hue
   */
  function partNodes({ text, continued, lost }, token, hue) {
    const newlines = mode !== "text" && text.replace(/[^\n]+/g, "");
    if (!token) {
      if (lost) return h("span", { class: "tt-lost", title: lost }, readable(text));
      return mode === "text" ? readable(text) : newlines || null;
    }
    if (continued && mode !== "text") return newlines || null;
    const looks = [lookOf(token, hue), lost && "tt-lost", token.classes];
    if (overlaps(token, marked ?? undefined)) looks.push("tt-playing");
    const attributes = {
      class: ["tt-token", ...looks.filter(Boolean)].join(" "),
      "data-token-id": !continued && token.id,
    };
    const content = mode === "text" ? readable(text) : tokenLabel(token, mode);
    return [linked(h("span", attributes, content), token), newlines || null];
  }

  function fill(/** @type {typeof blocks[number]} */ block) {
    if (filled.get(block.holder)) return;
    filled.set(block.holder, true);
    const parts = partsOf(layout, block);
    const tokens = parts.map(({ index }) => (index === undefined ? null : tokenAt(index)));
    // A key leaves the blocks before it as they were.
    const content = JSON.stringify([mode, parts, tokens]);
    if (block.holder.firstChild && contents.get(block.holder) === content) return;
    contents.set(block.holder, content);
    let hue = 0;
    patchChildren(
      block.holder,
      parts.map((part, at) => partNodes(part, tokens[at], tokens[at] ? hue++ : 0)),
    );
    block.holder.style.height = "";
  }

  function blocksNearView() {
    const top = element.scrollTop - MARGIN;
    const bottom = element.scrollTop + element.clientHeight + MARGIN;
    let [low, high] = [0, blocks.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (blocks[middle].holder.offsetTop <= top) low = middle;
      else high = middle - 1;
    }
    // A box that is not on show has no view. It is filled when it gets a size.
    while (element.clientHeight && blocks[high + 1]?.holder.offsetTop < bottom) high++;
    return blocks.slice(low, high + 1);
  }

  /** A filled block may take less room than was guessed, which brings others into view. */
  function fillView() {
    let near = blocksNearView();
    while (near.some((block) => !filled.get(block.holder))) {
      near.forEach(fill);
      near = blocksNearView();
    }
    const far = [...filled.keys()].filter((holder) => !near.some((b) => b.holder === holder));
    const heights = far.map((holder) => holder.getBoundingClientRect().height);
    for (const [index, holder] of far.entries()) {
      if (holder.matches(":focus-within")) element.focus({ preventScroll: true });
      holder.style.height = `${heights[index]}px`;
      holder.replaceChildren();
      filled.delete(holder);
    }
  }

  /** Give each block a holder. One whose guess has not changed keeps the room that it has. */
  function arrange() {
    const old = blocks;
    blocks = blocksOf(layout).map(({ start, end }, index) => {
      const holder = old[index]?.holder ?? element.appendChild(h("div"));
      const lines = linesOf(layout.text.slice(start, end), columns);
      if (lines !== old[index]?.lines && !filled.has(holder)) holder.style.height = `${lines}lh`;
      return { start, end, holder, lines };
    });
    for (const { holder } of old.slice(blocks.length)) {
      holder.remove();
      filled.delete(holder);
    }
  }

  function redraw() {
    for (const holder of filled.keys()) filled.set(holder, false);
    fillView();
  }

  const drawnTokens = () => [...element.querySelectorAll("span")].filter(itemOf);

  function tokensInSight() {
    const box = element.getBoundingClientRect();
    return drawnTokens().flatMap((span) => {
      const { top, bottom } = span.getBoundingClientRect();
      return bottom > box.top + 4 && top < box.bottom - 4 ? (itemOf(span)?.index ?? []) : [];
    });
  }

  /**
   * Scroll to a token, or to an offset that has none, and return the token's element.
   * @param {number} offset
   * @param {number} index
   * @param {boolean} toTop or else only as far as is needed
   */
  function bringIntoView(offset, index, toTop) {
    const block = blocks.findLast((each) => each.start <= offset);
    if (!block) return undefined;
    const find = () =>
      [...block.holder.querySelectorAll("span")].find((span) => itemOf(span)?.index === index);
    fill(block);
    // The first move fills the blocks round it, which may shift it.
    for (let move = 0; move < 2; move++) {
      const target = find() ?? block.holder;
      const distance = target.getBoundingClientRect().top - element.getBoundingClientRect().top;
      if (toTop) element.scrollTop += distance - 2;
      else reveal(element, target);
      fillView();
      fill(block);
    }
    return find();
  }

  function goTo(/** @type {Place} */ place, /** @type {boolean} */ toTop) {
    const offset = layout.offsetOf(place);
    bringIntoView(offset, countBelow(layout.starts, offset + 1) - 1, toTop);
  }

  /** The box is one stop for the Tab key, and the arrow keys move along its tokens. */
  function press(/** @type {KeyboardEvent} */ event) {
    const token = targetOf(event, ".tt-token");
    const at = itemOf(token)?.index;
    const beside = (/** @type {number} */ step) =>
      at === undefined ? tokensInSight()[0] : at + step;
    /** @type {Record<string, (() => number) | undefined>} */
    const moves = {
      ArrowLeft: () => beside(-1),
      ArrowRight: () => beside(1),
      Home: () => 0,
      End: () => layout.starts.length - 1,
    };
    const index = moves[event.key]?.();
    if (token instanceof HTMLElement && (event.key === "Enter" || event.key === " ")) {
      token.click();
    } else if (index !== undefined && index in layout.starts) {
      const target = bringIntoView(layout.starts[index], index, false);
      target?.setAttribute("tabindex", "-1");
      target?.focus({ preventScroll: true });
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    const size = parseFloat(getComputedStyle(element).fontSize);
    columns = Math.max(1, Math.floor(contentRect.width / (size * CHARACTER_WIDTH)));
    // Filling may resize the box again, which an observer must not do in its own turn.
    requestAnimationFrame(() => {
      arrange();
      fillView();
    });
  }).observe(element);

  return {
    element,
    /**
     * @param {RunningText} running
     * @param {number[]} ids
     * @param {Mode} nextMode
     */
    draw(running, ids, nextMode) {
      // Another mode gives the lines other lengths.
      const [anchor] = nextMode !== mode && element.scrollTop ? tokensInSight() : [];
      [layout, mode] = [layOut(running, ids), nextMode];
      element.classList.toggle("tt-labelled", mode !== "text");
      arrange();
      redraw();
      if (anchor in layout.starts) bringIntoView(layout.starts[anchor], anchor, true);
    },
    /** Bring a part of the text into sight. */
    follow: (/** @type {Place} */ place) => goTo(place, false),
    /** Put a part of the text at the top. */
    scrollTo: (/** @type {Place} */ place) => goTo(place, true),
    /** Underline the tokens of a part of the text. */
    mark(/** @type {Place | null | undefined} */ place) {
      if (!place && !marked) return;
      marked = place;
      for (const span of drawnTokens()) {
        span.classList.toggle("tt-playing", overlaps(itemOf(span), place ?? undefined));
      }
    },
    /** The tokens in sight, each with the newlines after it that made no token. */
    inSight() {
      return tokensInSight().map((index) => {
        const gap = layout.text.slice(layout.ends[index], layout.starts[index + 1]);
        return { ...tokenAt(index), lineEnds: gap.replace(/[^\n]+/g, "") };
      });
    },
  };
}
