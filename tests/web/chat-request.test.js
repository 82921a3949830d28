import assert from "node:assert/strict";
import { test } from "node:test";

import { runAt } from "../../viz/web/pages/chat/authors.js";
import { parseRequest, setVariable, writeRequest } from "../../viz/web/pages/chat/request.js";

test("an edit keeps the rest of a request", () => {
  const request = parseRequest('{"model":"x","messages":[{"role":"user","content":"a","n":1}]}');
  request.messages[0].content = "b";
  assert.equal(
    writeRequest(request),
    '{"model":"x","messages":[{"role":"user","content":"b","n":1}]}',
  );
});

test("a variable that is unset leaves no trace", () => {
  const request = parseRequest("[]");
  setVariable(request, "enable_thinking", false);
  assert.match(writeRequest(request), /"enable_thinking":false/);
  setVariable(request, "enable_thinking", undefined);
  assert.equal(writeRequest(request), "[]");
});

test("each position finds its run", () => {
  const runs = [0, 2, 5].map((start) => ({ span: [start, start + 2] }));
  assert.deepEqual(
    [0, 1, 2, 4, 5, 9].map((position) => runs.indexOf(runAt(runs, position))),
    [0, 0, 1, 1, 2, 2],
  );
});
