// A conversation's account, mask, findings and template, which light its tokens and each other.
// The Chat page, saved pages and notebooks all use it. Data: `viz/render/chat.py`.

import { checkbox, h } from "../../lib/dom.js";
import { createAccount } from "./account.js";
import { decoration, runAt, runsOf } from "./authors.js";
import { createFindings } from "./findings.js";
import { createTemplateCard } from "./template-card.js";

/** @import { ChatView, FindingView } from "../../contract/render/chat.js" */
/** @import { Child } from "../../lib/dom.js" */
/** @import { createTraceView, TraceOptions } from "../../tokens/trace-view.js" */
/** @import { RunTest } from "./account.js" */
/** @import { Author, Run } from "./authors.js" */
/** @import { Cures } from "./findings.js" */
/** @import { Caret } from "./message-list.js" */

/**
 * Make a trace view with the result's `traceOptions`, and `connect` it.
 * @param {object} options
 * @param {(messages: number[], tools: boolean) => void} [options.onLight] hears who wrote what is lit
 * @param {(shown: boolean) => void} [options.onMask]
 * @param {Child} [options.besideMask] is on show with the mask
 * @param {Cures} [options.cures]
 * @param {{ onInput?: (source: string) => void, tools?: Child }} [options.template]
 * @param {boolean} [options.byMessage] adds each message's count to the account
 */
export function createChatView({
  onLight,
  onMask,
  besideMask,
  cures = {},
  template = {},
  byMessage = false,
}) {
  /** @type {ReturnType<typeof createTraceView> | null} */
  let trace = null;
  /** @type {ChatView | null} */
  let chat = null;
  /** @type {Run[]} */
  let runs = [];

  const account = createAccount({ byMessage, onPoint: lightRuns });
  const findings = createFindings({ onPoint: lightFinding, onPick, cures });
  const templateCard = createTemplateCard({
    ...template,
    onPoint(line) {
      lightRuns(line ? (run) => run.line === line : null);
      templateCard.light(line);
    },
  });
  const maskSwitch = checkbox(
    "Training mask",
    (shown) => {
      showMask(shown);
      onMask?.(shown);
    },
    { class: "tt-check tt-push", title: "Show which tokens are trained on" },
  );
  const maskText = h("p", { class: "tt-small" });
  const maskRow = h("div", { class: "tt-bar tt-mask", hidden: true }, maskText, besideMask);

  /** @type {Omit<TraceOptions, "loadPage">} */
  const traceOptions = {
    aboveTokens: [
      h("div", { class: "tt-bar tt-under-count" }, account.element, maskSwitch),
      maskRow,
    ],
    belowTokens: findings.element,
    decorate: (token, index) =>
      chat ? decoration(chat, runs, !maskRow.hidden, token, index) : undefined,
    onLight(place) {
      const run = place && runAt(runs, place.span[0]);
      templateCard.light(run?.line);
      onLight?.(run?.message == null ? [] : [run.message], run?.author === "tools");
    },
  };

  function showMask(/** @type {boolean} */ shown) {
    maskSwitch.input.checked = shown;
    if (maskRow.hidden !== shown) return;
    maskRow.hidden = !shown;
    trace?.redraw();
  }

  function lightSpans(/** @type {[number, number][]} */ spans) {
    trace?.light(spans.map((span) => ({ span, sequence: 0 })));
  }

  function lightRuns(/** @type {RunTest | null} */ test) {
    lightSpans(test ? runs.filter(test).map((run) => run.span) : []);
    templateCard.light(null);
  }

  function lightFinding(/** @type {FindingView | null} */ finding) {
    lightSpans(finding?.spans ?? []);
    templateCard.light(finding?.line);
    onLight?.(finding?.messages ?? [], false);
  }

  function onPick(/** @type {FindingView} */ finding) {
    if (!finding.spans.length) return;
    goTo(finding.spans[0][0]);
    lightFinding(finding);
  }

  function goTo(/** @type {number} */ position) {
    trace?.follow({ span: [position, position + 1], sequence: 0 });
  }

  return {
    traceOptions,
    templateCard,
    showMask,
    showFindings: findings.update,
    connect(/** @type {ReturnType<typeof createTraceView>} */ traceView) {
      trace = traceView;
    },
    lightAuthor(/** @type {Author | null} */ who) {
      lightRuns(
        who && ((run) => run.author === who.author && run.message === (who.message ?? null)),
      );
    },
    /** Bring the tokens at a caret into sight, or with null the start of the last message. */
    follow(/** @type {Caret | null} */ caret) {
      const own = runs.filter((run) => run.message !== null);
      const wanted = own.filter((run) => run.message === (caret ?? own.at(-1))?.message);
      const [first, last] = [wanted.at(0), wanted.at(-1)];
      if (first && last) goTo(Math.min(first.span[0] + (caret?.offset ?? 0), last.span[1] - 1));
    },
    /** Call it before the trace view is shown this conversation's trace. */
    update(/** @type {ChatView} */ next) {
      chat = next;
      runs = runsOf(chat.runs);
      account.update(chat.account);
      findings.update(chat.findings);
      maskText.textContent = chat.mask.description;
    },
  };
}
