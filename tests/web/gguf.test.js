import assert from "node:assert/strict";
import { test } from "node:test";
import { headerOf } from "../../viz/web/lib/gguf.js";

const u32 = (/** @type {number} */ value) => Uint32Array.of(value);
const u64 = (/** @type {number} */ value) => BigUint64Array.of(BigInt(value));
const string = (/** @type {string} */ text) => [u64(new Blob([text]).size), text];
const opening = (/** @type {number} */ keys) => ["GGUF", u32(3), u64(1), u64(keys)];
const WEIGHTS = new Uint8Array(9_000_000).fill(7);

/** @param {number} count */
function headerWithTokens(count) {
  const tokens = Array.from({ length: count }, (_, index) => `é${index}`.padEnd(2_000, "x"));
  return new Blob([
    ...opening(4),
    ...[...string("general.name"), u32(8), ...string("tiny")],
    ...[...string("tokenizer.ggml.tokens"), u32(9), u32(8), u64(count), ...tokens.flatMap(string)],
    ...[...string("tokenizer.ggml.scores"), u32(9), u32(6), u64(count), new Float32Array(count)],
    ...[...string("tokenizer.ggml.add_bos_token"), u32(7), Uint8Array.of(1)],
  ]);
}

test("a model is cut where its header ends, within one slice or after several", async () => {
  for (const count of [0, 3, 1_500]) {
    const header = headerWithTokens(count);
    const sent = await headerOf(new File([header, WEIGHTS], "model.gguf"));
    assert.ok(
      Buffer.from(await sent.arrayBuffer()).equals(Buffer.from(await header.arrayBuffer())),
    );
  }
});

test("any other file is unchanged", async () => {
  for (const content of ["", "GG", '{"model": {}}']) {
    const file = new File([content], "model.gguf");
    assert.equal(await headerOf(file), file);
  }
});

test("a file that is cut off is sent whole", async () => {
  const header = headerWithTokens(3);
  for (const size of [4, 20, 30, 100, header.size - 1]) {
    assert.equal((await headerOf(header.slice(0, size))).size, size);
  }
});

test("of an absurd file, only the first slice is sent", async () => {
  const key = string("key");
  for (const value of [[u32(9), u32(8), u64(2 ** 60)], [u32(8), u64(2 ** 60)], [u32(99)]]) {
    const sent = await headerOf(new Blob([...opening(1), ...key, ...value, WEIGHTS]));
    assert.equal(sent.size, 2 ** 20);
  }
});
