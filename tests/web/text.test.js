import assert from "node:assert/strict";
import { test } from "node:test";

import { hexBytes } from "../../viz/web/lib/text.js";

test("a token's bytes follow from its text, also where it holds part of a character", () => {
  assert.equal(hexBytes(" é%\n"), "20 C3 A9 25 0A");
  assert.equal(hexBytes("👍"), "F0 9F 91 8D");
  assert.equal(hexBytes("\udcf0\udc9f"), "F0 9F");
});
