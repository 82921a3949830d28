// A GGUF model can be many gigabytes, and its tokenizer is in the metadata at its start.
// The layout is described in viz/loading/formats/gguf_header.py, which reads it.

const MAGIC = 0x46554747; // "GGUF"
const STRING = 8;
const ARRAY = 9;
/** The bytes in a value of each type. Strings and arrays have no fixed size. */
const SIZES = [1, 1, 2, 2, 4, 4, 4, 1, null, null, 8, 8, 8];
const FIRST_SLICE = 2 ** 20;
const LARGEST_HEADER = 64 * 2 ** 20;

/**
 * Where the metadata ends. Infinity if it is damaged; past `view` if `view` stops too soon.
 * @param {DataView} view the start of the file
 */
function headerSize(view) {
  let position = 16; // after the magic, the version and the number of tensors
  const next = (/** @type {4 | 8} */ size) => {
    const start = position;
    position += size;
    if (position > view.byteLength) return 0;
    return size === 4 ? view.getUint32(start, true) : Number(view.getBigUint64(start, true));
  };
  const skip = (/** @type {number} */ type, /** @type {number} */ count) => {
    if (type !== STRING) {
      const size = SIZES[type];
      position = size ? position + size * count : Number.POSITIVE_INFINITY;
      return;
    }
    for (let done = 0; done < count && position <= view.byteLength; done++) {
      const size = next(8);
      position += size;
    }
  };

  const keys = next(8);
  for (let done = 0; done < keys && position <= view.byteLength; done++) {
    skip(STRING, 1);
    const type = next(4);
    if (type === ARRAY) skip(next(4), next(8));
    else skip(type, 1);
  }
  return position;
}

/**
 * The part of a file that the server needs: a GGUF model's header, or any other file whole.
 * Of a damaged model it gives enough for the server to name the fault.
 * @param {Blob} file
 * @returns {Promise<Blob>}
 */
export async function headerOf(file) {
  const read = async (/** @type {number} */ size) =>
    new DataView(await file.slice(0, size).arrayBuffer());
  if (file.size < 4 || (await read(4)).getUint32(0, true) !== MAGIC) return file;
  for (let size = FIRST_SLICE; ; size *= 2) {
    const end = headerSize(await read(size));
    if (end <= size) return file.slice(0, end);
    if (end > LARGEST_HEADER || size >= file.size) return file.slice(0, size);
  }
}
