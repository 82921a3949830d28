// The generation prompt, and a control for each variable that the template reads.

import { checkbox, h, setChildren } from "../../lib/dom.js";
import { hasGenerationPrompt, setGenerationPrompt, setVariable, variableOf } from "./request.js";

const SWITCH_VALUES = { default: undefined, true: true, false: false };
const MOST_IN_SIGHT = 2;

/** A value is JSON if it reads as such, and otherwise plain text. */
function readValue(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

function writeValue(value) {
  if (value == null) return "";
  return typeof value === "string" && readValue(value) === value ? value : JSON.stringify(value);
}

/** It edits the request that `load` gave it in place, and then calls `onEdit`. */
export function createSwitches(onEdit) {
  let request = null;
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

  function control({ name, switch: isSwitch }) {
    const set = (value) => {
      setVariable(request, name, value);
      onEdit();
    };
    const value = variableOf(request, name);
    const input =
      isSwitch && (value == null || typeof value === "boolean")
        ? h(
            "select",
            { onchange: () => set(SWITCH_VALUES[input.value]) },
            Object.keys(SWITCH_VALUES).map((each) =>
              h("option", { selected: each === String(value) }, each),
            ),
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
    if (!request) return;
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
    load(next) {
      request = next;
      draw();
    },
    setVariables(next) {
      if (JSON.stringify(next) === JSON.stringify(variables)) return;
      variables = next;
      draw();
    },
  };
}
