import { createIdsBox } from "../../ids/ids-box.js";

export function createDecodePanel(send, useText) {
  return createIdsBox({ onInput: (ids) => send({ ids }), onPlace() {}, useText });
}
