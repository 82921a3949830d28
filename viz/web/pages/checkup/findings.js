// The verdict, and a card for each finding. Data: `viz/render/checkup.py`.

import { button, count, h, number } from "../../lib/dom.js";
import { quoted } from "../../lib/text.js";
import { beforeAndAfter } from "./outcome.js";

const SIGNS = { error: "✕", warning: "!", note: "i" };
const LONGEST_EXAMPLE = 80;
const HEALTHY =
  "Every character that was tried has tokens, every token can be produced, " +
  "the ids are in order, and texts decode back.";

function badge(severity, text = severity) {
  const sign = h("b", { "aria-hidden": "true" }, SIGNS[severity]);
  return h("span", { class: `tt-badge tt-badge-${severity}` }, sign, text);
}

function verdict(has, finished) {
  if (has("error")) return h("h2", {}, "This tokenizer has errors");
  if (!finished) return h("h2", { class: "tt-muted" }, "No errors so far");
  if (has("warning")) return h("h2", {}, "No errors, but look at these");
  return h("h2", { class: "tt-good" }, "No faults found");
}

export function headline({ findings, finished }) {
  const total = (severity) => findings.filter((each) => each.severity === severity).length;
  const badges = Object.keys(SIGNS)
    .filter(total)
    .map((severity) => badge(severity, count(total(severity), severity)));
  const more = !finished && h("span", { class: "tt-muted" }, "Not finished: more may come.");
  return [verdict(total, finished), badges, more];
}

function shortened(text) {
  const characters = [...text];
  if (characters.length <= LONGEST_EXAMPLE) return quoted(text);
  return quoted(`${characters.slice(0, LONGEST_EXAMPLE).join("")}…`);
}

function proof({ example, neverProduced }, after, page) {
  const { text, pair, outcome } = example;
  const texts = [
    shortened(text),
    pair !== null && [" paired with ", shortened(pair)],
    neverProduced && " gives other tokens",
  ];
  const explore = button("Open in Explore", () => page.open("explore", { text, pair }), {
    class: "tt-button tt-push",
  });
  const label = h("span", { class: "tt-example" }, "Example: ", texts);
  const top = h("div", { class: "tt-bar" }, label, explore);
  return h("div", { class: "tt-proof tt-stack" }, top, beforeAndAfter(outcome, after));
}

function findingCard(finding, after, page) {
  const { search, severity, unlisted } = finding;
  const links = [
    search !== "" &&
      button("Show in Vocabulary", () => page.open("vocabulary", { by: "id", search })),
    finding.ofChat && button("Open in Chat", () => page.open("chat", {})),
  ];
  const leftOut =
    `Show in Vocabulary leaves out the ${number(unlisted)} with the highest ids: ` +
    "one search cannot hold them all.";
  return h(
    "article",
    { class: `tt-card tt-stack tt-finding tt-finding-${severity}` },
    h(
      "div",
      { class: "tt-bar" },
      badge(severity),
      h("h3", {}, finding.title),
      h("code", { class: "tt-push tt-place" }, finding.place),
    ),
    h("p", {}, finding.message),
    finding.example && proof(finding, after, page),
    h("div", { class: "tt-bar tt-fix" }, h("p", {}, h("strong", {}, "Fix: "), finding.fix), links),
    unlisted > 0 && h("p", { class: "tt-muted tt-small" }, leftOut),
  );
}

export function findingCards({ findings, finished, copy }, page) {
  if (finished && !findings.length) return h("p", { class: "tt-card" }, HEALTHY);
  return findings.map((finding) => findingCard(finding, copy?.after?.[finding.rule], page));
}
