// The generation prompt, and a control for each variable that the template reads.

import { checkbox, h, setChildren } from "../../lib/dom.js";
import {
  hasGenerationPrompt,
  readJson,
  setGenerationPrompt,
  setVariable,
  variableOf,
  writeJson,
} from "./request.js";

/** @import { VariableView } from "../../contract/pages/chat.js" */
/** @import { Request } from "./request.js" */

const SWITCH_VALUES = ["default", "true", "false"];
const MOST_IN_SIGHT = 2;

/** A value is JSON if it reads as such, and otherwise plain text. */
function readValue(/** @type {string} */ text) {
  const value = readJson(text);
  return value === undefined ? text || undefined : value;
}

function writeValue(/** @type {unknown} */ value) {
  if (value == null) return "";
  return typeof value === "string" && readValue(value) === value ? value : writeJson(value);
}

/** It edits the request that `load` gave it in place, and then calls `onEdit`. */
export function createSwitches(/** @type {() => void} */ onEdit) {
  /** @type {Request} */
  let request = { messages: [] };
  /** @type {VariableView[]} */
  let variables = [];
  const prompt = checkbox(
    "Generation prompt",
    (on) => {
      setGenerationPrompt(request, on);
      onEdit();
    },
    { title: "End with the start of the assistant's turn, as when the model is asked to reply" },
  );
  const inSight = h("span", { class: "tt-bar" });
  const others = h("div", { class: "tt-bar" });
  const summary = h("summary", { class: "tt-small" });
  const more = h("details", { class: "tt-variables", hidden: true }, summary, others);

  function control(/** @type {VariableView} */ { name, switch: isSwitch }) {
    const set = (/** @type {unknown} */ value) => {
      setVariable(request, name, value);
      onEdit();
    };
    const value = variableOf(request, name);
    /** @type {HTMLSelectElement | HTMLInputElement} */
    const input =
      isSwitch && (value == null || typeof value === "boolean")
        ? h(
            "select",
            { onchange: () => set(readJson(input.value)) },
            SWITCH_VALUES.map((each) => h("option", { selected: each === String(value) }, each)),
          )
        : h("input", {
            type: "text",
            placeholder: "default",
            value: writeValue(value),
            oninput: () => set(readValue(input.value)),
          });
    input.setAttribute("aria-label", name);
    return h("label", { class: "tt-check tt-variable" }, h("code", {}, name), input);
  }

  function draw() {
    prompt.input.checked = hasGenerationPrompt(request);
    const first = variables.filter((each) => each.switch).slice(0, MOST_IN_SIGHT);
    const rest = variables.filter((each) => !first.includes(each));
    setChildren(inSight, first.map(control));
    setChildren(others, rest.map(control));
    more.hidden = !rest.length;
    summary.textContent = `${first.length ? "More variables" : "Variables"} (${rest.length})`;
  }

  return {
    element: h("div", { class: "tt-bar tt-switches" }, prompt, inSight, more),
    load(/** @type {Request} */ next) {
      request = next;
      draw();
    },
    setVariables(/** @type {VariableView[]} */ next) {
      if (JSON.stringify(next) === JSON.stringify(variables)) return;
      variables = next;
      draw();
    },
  };
}
