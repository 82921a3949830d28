// A conversation's tokens, account, findings and template, which light each other.
// The Chat page, exported pages and notebooks all use it. Data: `viz/render/chat.py`.

import { h } from "../../lib/dom.js";
import { createAccount } from "./account.js";
import { runAt, shadeByAuthor } from "./authors.js";
import { createFindings } from "./findings.js";
import { createTemplateCard } from "./template-card.js";

/**
 * `onPage(number)` asks for another page, and `template` holds options for the template's card.
 * `onLight(messages, tools)` hears of the authors of what is lit. `byMessage` adds each message's
 * count to the account. Make a trace view with the result's `traceOptions`, and `connect` it.
 */
export function createChatView({
  onPage = (_number) => {},
  onLight = (_messages, _tools) => {},
  template = {},
  byMessage = false,
}) {
  let trace = null;
  let chat = null;
  let pageNumber = 0;
  let onArrival = null; // to run once another page is drawn

  const account = createAccount({ byMessage, onPoint: lightRuns });
  const findings = createFindings({ onPoint: lightFinding, onPick });
  const templateCard = createTemplateCard({
    ...template,
    onPoint(line) {
      lightRuns(line && ((run) => run.line === line));
      templateCard.light(line);
    },
  });
  const traceOptions = {
    showIds: false,
    aboveTokens: account.element,
    belowTokens: findings.element,
    onLight(item) {
      const run = item && chat?.runs.length ? runAt(chat.runs, item.span[0]) : null;
      templateCard.light(run?.line);
      onLight(run?.author === "message" ? [run.message] : [], run?.author === "tools");
    },
  };
  const standIn = h(
    "p",
    { class: "tt-notice tt-small", role: "note", hidden: true },
    h("strong", {}, "Not any model's count. "),
    "This tokenizer comes with no chat template, so a plain ChatML one of our own stands in. ",
    "OpenAI publishes none for its hosted models. For another model, paste or upload its template.",
  );

  function lightSpans(spans) {
    trace?.light(spans.length ? spans.map((span) => ({ span, sequence: 0 })) : null);
  }

  function lightRuns(test) {
    lightSpans(test && chat ? chat.runs.filter(test).map((run) => run.span) : []);
    templateCard.light(null);
  }

  function lightFinding(finding) {
    lightSpans(finding?.spans ?? []);
    templateCard.light(finding?.line);
    onLight(finding?.messages ?? [], false);
  }

  function onPick(finding) {
    if (finding.spans.length) goTo(finding.spans[0][0], () => lightFinding(finding));
  }

  /** Bring a position in the text into sight, which may take another page. */
  function goTo(position, then = () => {}) {
    function arrive() {
      trace.follow({ span: [position, position + 1], sequence: 0 });
      then();
    }
    const number = chat.pageStarts.findLastIndex((start) => start <= position);
    if (number === pageNumber) return arrive();
    onArrival = arrive;
    onPage(number);
  }

  return {
    traceOptions,
    connect(traceView) {
      trace = traceView;
    },
    templateCard,
    standIn,
    /** Light the tokens of an author from `authors.js`, or with null of none. */
    lightAuthor(who) {
      lightRuns(
        who && ((run) => run.author === who.author && run.message === (who.message ?? null)),
      );
    },
    /** Show the tokens about `offset` characters into a message, or with null the last one's. */
    follow(place) {
      const own = chat?.runs.filter((run) => run.message !== null) ?? [];
      const runs = own.filter((run) => run.message === (place ?? own.at(-1)).message);
      if (!runs.length) return;
      goTo(Math.min(runs[0].span[0] + (place?.offset ?? 0), runs.at(-1).span[1] - 1));
    },
    /** Take a conversation, and shade a page of its trace that is about to be drawn. */
    update(next, page) {
      [chat, pageNumber] = [next, page.number];
      account.update(chat.account);
      findings.update(chat.findings);
      shadeByAuthor(page.tokens, chat);
      if (onArrival) queueMicrotask(onArrival);
      onArrival = null;
    },
  };
}
