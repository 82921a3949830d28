// Where each token of a long text lies. Data: `viz/render/running_text.py`.
//
// The texts and the inserted tokens are joined into one string, in the model's order. An offset is
// a place in that string, in UTF-16 units; a span is in one of the texts, in code points.

import { hexBytes } from "../lib/text.js";

/** @import { RunningText, TokenRun } from "../contract/render/running_text.js" */
/** @import { Place, Token } from "./tokens.js" */
/** @typedef {ReturnType<typeof layOut>} Layout */
/** @typedef {{ start: number, end: number }} Range of offsets */

// A block is drawn or left out as a whole. It ends with a line, unless that line is very long.
const BLOCK = { leastUnits: 400, mostLines: 20, mostUnits: 3000, mostTokens: 800 };

/** How many of the sorted numbers are below `value`. */
export function countBelow(/** @type {ArrayLike<number>} */ sorted, /** @type {number} */ value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * From a position in a text to its offset, for a text that starts at the offset `base`.
 * @param {string} text
 * @param {number} base
 * @returns {(position: number) => number}
 */
function offsetsIn(text, base) {
  // The positions of the characters that take two units.
  const wide = [...text.matchAll(/[\ud800-\udbff]/g)].map((match, seen) => match.index - seen);
  return (position) => base + Math.min(position + countBelow(wide, position), text.length);
}

/** @returns {(id: number) => Token} */
function viewsIn(/** @type {TokenRun} */ { ordinary, others }) {
  const places = new Map(ordinary.ids.map((id, place) => [id, place]));
  const views = new Map(others.map((view) => [view.id, view]));
  return (id) => {
    const place = places.get(id);
    if (place !== undefined && !views.has(id)) {
      const text = ordinary.texts[place];
      views.set(id, { id, text, spelling: ordinary.spellings[place], bytes: hexBytes(text) });
    }
    return views.get(id) ?? { text: "" };
  };
}

export function layOut(
  /** @type {RunningText} */ { texts, runs, lost },
  /** @type {number[]} */ ids,
) {
  // For each token: the offsets of its text, and the start of its span.
  const [starts, ends, positions] = [0, 1, 2].map(() => new Int32Array(ids.length));
  /** @type {number[]} the index of each run's first token */
  const firsts = [];
  /** @type {Map<number, (position: number) => number>} */
  const offsets = new Map();
  let [text, index] = ["", 0];

  function addText(/** @type {number} */ sequence) {
    const offsetOf = offsetsIn(texts[sequence], text.length);
    offsets.set(sequence, offsetOf);
    text += texts[sequence];
    return offsetOf;
  }

  function addTokens(/** @type {TokenRun} */ run, /** @type {number} */ sequence) {
    const offsetOf = addText(sequence);
    let [position, start] = [0, 0];
    for (let at = 0; at < run.count; at++, index++) {
      position += run.advances[at];
      start = Math.max(start, offsetOf(position));
      // Of several tokens that share a character, the last one shows it.
      if (at > 0) ends[index - 1] = Math.min(ends[index - 1], start);
      positions[index] = position;
      starts[index] = start;
      ends[index] = Math.max(start, offsetOf(position + run.lengths[at]));
    }
  }

  const views = runs.map(viewsIn);
  for (const [number, run] of runs.entries()) {
    firsts.push(index);
    if (run.sequence !== null) addTokens(run, run.sequence);
    for (const id of run.sequence === null ? ids.slice(index, index + run.count) : []) {
      starts[index] = text.length;
      text += views[number](id).text;
      ends[index++] = text.length;
    }
  }
  // A template may have no place for one of the texts.
  for (const sequence of texts.keys()) if (!offsets.has(sequence)) addText(sequence);

  /** The offset at which a place starts. */
  function offsetOf(/** @type {Place} */ { span, sequence }) {
    return offsets.get(sequence ?? 0)?.(span?.[0] ?? 0) ?? 0;
  }

  return {
    text,
    starts,
    ends,
    offsetOf,
    lost: lost.map(({ span, sequence, kind }) => ({
      start: offsetOf({ span, sequence }),
      end: offsetOf({ span: [span[1], span[1]], sequence }),
      kind,
    })),
    /** @returns {Token} */
    token(/** @type {number} */ index) {
      const number = countBelow(firsts, index + 1) - 1;
      const { sequence, lengths } = runs[number];
      const at = index - firsts[number];
      const token = { ...views[number](ids[index]), index };
      if (sequence === null) return token;
      return { ...token, sequence, span: [positions[index], positions[index] + lengths[at]] };
    },
  };
}

function blockEnd(/** @type {Layout} */ { text, starts }, /** @type {number} */ start) {
  const tokenLimit = starts[countBelow(starts, start + 1) + BLOCK.mostTokens] ?? Infinity;
  const limit = Math.min(start + BLOCK.mostUnits, tokenLimit);
  let end = start;
  for (let lines = 0; lines < BLOCK.mostLines && end - start < BLOCK.leastUnits; lines++) {
    const lineEnd = text.indexOf("\n", end) + 1 || text.length;
    if (lineEnd > limit) break;
    end = lineEnd;
  }
  if (end > start) return end;
  const space = text.lastIndexOf(" ", limit);
  if (space > (start + limit) / 2) return space;
  return /[\udc00-\udfff]/.test(text[limit]) ? limit + 1 : limit;
}

/** The text in blocks, of which there is at least one. */
export function blocksOf(/** @type {Layout} */ layout) {
  /** @type {Range[]} */
  const blocks = [];
  for (let start = 0; start < layout.text.length; start = blocks[blocks.length - 1].end) {
    blocks.push({ start, end: blockEnd(layout, start) });
  }
  return blocks.length ? blocks : [{ start: 0, end: 0 }];
}

/**
 * A block's text in parts, each of a token or of none. A token that began in an earlier block is
 * `continued` here. One that shares its character with the next has no text.
 * @param {Layout} layout
 * @param {Range} block
 */
export function partsOf({ text, starts, ends, lost }, { start, end }) {
  /** @type {{ text: string, index?: number, continued?: boolean, lost?: string }[]} */
  const parts = [];
  const losses = lost.filter((loss) => loss.start < end && start < loss.end);
  const lossIn = (/** @type {number} */ from, /** @type {number} */ to) =>
    losses.find((loss) => loss.start < to && from < loss.end);
  let done = start;

  function addGap(/** @type {number} */ to) {
    while (done < to) {
      const loss = lossIn(done, to);
      const isLost = loss && loss.start <= done;
      const stop = loss ? Math.min(isLost ? loss.end : loss.start, to) : to;
      parts.push({ text: text.slice(done, stop), lost: isLost ? loss.kind : undefined });
      done = stop;
    }
  }

  const first = countBelow(starts, start);
  const last = end === text.length ? starts.length : countBelow(starts, end);
  for (let index = ends[first - 1] > start ? first - 1 : first; index < last; index++) {
    addGap(starts[index]);
    const stop = Math.min(ends[index], end);
    const lost = lossIn(done, stop)?.kind;
    parts.push({ text: text.slice(done, stop), index, continued: index < first, lost });
    done = stop;
  }
  addGap(end);
  return parts;
}
