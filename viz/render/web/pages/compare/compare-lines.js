// The worst lines of one cell of a corpus comparison. Its data comes from `viz/render/compare_corpus.py`.

import { button, count, h, number, setChildren } from "../../lib/dom.js";
import { selectBox } from "../../lib/select-box.js";

function lineItem({ number: place, tokens, lost, exact, parts }, open) {
  const facts = [
    h("span", {}, `Line ${number(place)} · ${count(tokens, "token")}`),
    lost > 0 && h("strong", { class: "tt-bad" }, `${count(lost, "character")} lost`),
    !lost && !exact && h("span", { class: "tt-warn" }, "does not decode back exactly"),
  ];
  const text = parts.map(([part, isLost]) => (isLost ? h("mark", {}, part) : part));
  const link = button("Open in Explore", () => open(place), { class: "tt-button tt-push" });
  return h(
    "li",
    {},
    h("div", { class: "tt-bar tt-small" }, facts, link),
    h("p", { dir: "auto" }, text),
  );
}

export function create(root, send) {
  const choose = () => send({ focus: tokenizer.value, group: group.value });
  const tokenizer = selectBox("Tokenizer of the cell", choose);
  const group = selectBox("Group of the cell", choose);
  const list = h("ol", { class: "tt-worst-lines", "aria-label": "Worst lines" });
  root.append(
    h("div", { class: "tt-stack" }, h("div", { class: "tt-bar" }, tokenizer, "on", group), list),
  );

  return {
    update(view, settled) {
      if (!settled) return;
      tokenizer.set(view.tokenizers, view.focus);
      group.set(view.groups, view.group);
      const open = (line) => send({ focus: view.focus, group: view.group, open: line });
      setChildren(
        list,
        view.lines.map((line) => lineItem(line, open)),
      );
    },
  };
}
