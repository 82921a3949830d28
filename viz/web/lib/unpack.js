// Reads what `viz/render/packing.py` wrote.

/**
 * The caller says what was packed, by the type of what it assigns the result to.
 * @template Value
 * @param {string} packed
 * @returns {Promise<Value>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}
