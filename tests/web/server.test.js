// How files travel, against made-up servers.

import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.location = new URL("http://127.0.0.1/");
const { ask } = await import("../../viz/web/shell/server.js");
const { setting } = await import("../../viz/web/shell/setting.js");
const { holdFile } = await import("../../viz/web/shell/storage.js");

const DRAWN = { drawn: true };
let made = 0;

const newFile = () => holdFile(new Blob([`file ${++made}`]));
const askFor = (retry) => ask({ page: "explore", retry }, () => {});

/** `answer(keys)` hears which files came with a request. The result lists all that were sent. */
function serve(answer) {
  const sent = [];
  setting.send = async (body) => {
    const [line] = (await new Response(body).text()).split("\n");
    const keys = JSON.parse(line).files.map(([key]) => key);
    sent.push(...keys);
    return Response.json({ fields: answer(keys) });
  };
  return sent;
}

/** A process that asks for the wanted files one at a time, as a page comes to them. */
function processWanting(wanted) {
  const held = new Set();
  return (keys) => {
    for (const key of keys) held.add(key);
    const lacking = wanted.find((key) => !held.has(key));
    return lacking ? { need: [lacking] } : DRAWN;
  };
}

test("each file is sent once, though several requests need it at the same time", async () => {
  const files = [await newFile(), await newFile()];
  const sent = serve(processWanting(files));
  const replies = await Promise.all([askFor(), askFor(), askFor()]);
  assert.deepEqual(replies, Array(3).fill({ fields: DRAWN }));
  assert.deepEqual(sent, files);
});

test("a request gets through when two processes take turns", async () => {
  const files = [await newFile(), await newFile()];
  const processes = [processWanting(files), processWanting(files)];
  serve((keys) => processes.reverse()[0](keys));
  assert.deepEqual(await askFor(), { fields: DRAWN });
});

test("a full server's refusal stands until Retry, and no key sends the file again", async () => {
  const file = await newFile();
  const full = { problems: [{ message: "No room.", retry: true }] };
  let onFile = full;
  const sent = serve((keys) => (keys.length ? onFile : { need: [file] }));
  assert.deepEqual([await askFor(), await askFor()], [{ fields: full }, { fields: full }]);
  assert.deepEqual(sent, [file]);
  onFile = DRAWN;
  assert.deepEqual(await askFor(true), { fields: DRAWN });
});

for (const fault of ["forgets each file", "breaks off each upload"]) {
  test(`a server that ${fault} is given up on`, async () => {
    const file = await newFile();
    const sent = serve((keys) => {
      if (keys.length && fault.startsWith("breaks")) throw new TypeError("Failed to fetch");
      return { need: [file] };
    });
    assert.match((await askFor(true)).fields.problems[0].message, /not taking your files/);
    assert.equal(sent.length, 3);
  });
}
