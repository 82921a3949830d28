// The Chat page: a conversation and a template, beside the tokens that they make.
// Data: `viz/pages/chat.py`.

import { button, h, setChildren } from "../../lib/dom.js";
import { createExamples } from "../../lib/examples.js";
import { fileButton } from "../../lib/file-button.js";
import { shareMenu } from "../../lib/share.js";
import { createTraceView } from "../../tokens/trace-view.js";
import { createChatView } from "./chat-view.js";
import { createConversation } from "./conversation.js";
import { EXAMPLES } from "./examples.js";
import { writeRequest } from "./request.js";

const CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const LARGEST_TEMPLATE_FILE = 1_000_000;

/** The controls that choose, replace and restore the template. */
function createTemplateTools(page) {
  const names = h("select", {
    "aria-label": "Named template",
    onchange: () => page.push({ named: names.value, template: null }),
  });
  const restore = button("Restore", () => page.push({ template: null }));
  const upload = fileButton("Upload", async (file) => {
    if (file.size > LARGEST_TEMPLATE_FILE)
      return page.notify(`${file.name} is too large for a template.`);
    page.push({ template: await file.text() });
  });
  upload.querySelector("input").setAttribute("aria-label", "Upload a template");
  return {
    elements: [names, restore, upload],
    update(view) {
      restore.hidden = page.options.template == null;
      names.hidden = view.names.length < 2 || !restore.hidden;
      if (names.hidden) return;
      const options = view.names.map((name) =>
        h("option", { value: name, selected: name === view.template.name }, name),
      );
      setChildren(names, options);
    },
  };
}

/** @param {import("../../shell/main.js").Page} page */
export function create(root, page) {
  const templateTools = createTemplateTools(page);
  const onPage = (number) => page.set({ page: number + 1 });
  const chatView = createChatView({
    onPage,
    onLight: (messages, tools) => conversation.light(messages, tools),
    template: { onInput: (template) => page.set({ template }), tools: templateTools.elements },
  });
  const { templateCard, standIn } = chatView;
  standIn.append(
    " ",
    button("Try a real one: SmolLM2", () => page.choose(CHAT_MODEL)),
  );
  const trace = createTraceView(root, {
    ...chatView.traceOptions,
    onPage,
    onWord: (word) => page.set({ word }),
    onChange: () => page.note(trace.state),
  });
  chatView.connect(trace);
  const conversation = createConversation({
    onEdit: edit,
    onMode: (edit) => page.note({ edit }),
    onPoint: chatView.lightAuthor,
  });
  const examples = createExamples((request) => edit(writeRequest(request), true));
  examples.update(EXAMPLES);
  const exportButton = (label, format) => button(label, () => page.act("export", { format }));
  const saves = [
    exportButton("Save as an HTML page", "html"),
    exportButton("Save as JSON", "json"),
    exportButton("Save the prompt as text", "text"),
  ];
  page.tools.append(
    examples.element,
    button("Compare tokenizers", () =>
      page.open("compare", { view: "chat", chat: page.options.chat }),
    ),
    shareMenu(page, { instead: "Save it as an HTML page instead.", extras: saves }),
  );
  const failure = h("div", { class: "tt-notice tt-bad", role: "alert", hidden: true });
  const results = h("div", { class: "tt-stack" }, standIn, failure, trace.element);
  root.append(
    h(
      "div",
      { class: "tt-chat" },
      h("div", { class: "tt-stack tt-chat-inputs" }, conversation.element, templateCard.element),
      results,
    ),
  );

  let drawn = { chat: null, page: null };
  let edited = false; // the tokens have yet to scroll to what the visitor changed

  function edit(chat, replaces) {
    edited = true;
    if (replaces) page.push({ chat });
    else page.set({ chat });
  }

  function showFailure(failed) {
    failure.hidden = !failed;
    templateCard.markFault(failed?.line);
    for (const save of saves) save.disabled = Boolean(failed);
    if (!failed) return;
    const title = `${failed.title}${failed.line ? `, at line ${failed.line}` : ""}`;
    setChildren(failure, h("strong", {}, title), h("p", {}, failed.message));
  }

  function update(view, settled) {
    conversation.update(page.options, view, settled);
    templateCard.update(view.template, settled);
    templateTools.update(view);
    standIn.hidden = !view.template.standIn;
    showFailure(view.failure);
    // With neither a result nor a failure, a job is under way and the last tokens stay, faded.
    trace.element.classList.toggle("tt-outdated", !view.chat);
    if (view.failure || !(view.chat || drawn.chat)) trace.element.remove();
    else if (!trace.element.isConnected) results.append(trace.element);
    if (!view.chat) return;
    if (view.page !== drawn.page || view.chat !== drawn.chat) {
      chatView.update(view.chat, view.page);
      trace.update(view.summary, view.page, drawn.chat ? null : { ...page.options });
      drawn = view;
    }
    if (edited && settled) {
      edited = false;
      chatView.follow(conversation.caret);
    }
  }

  return { update, dispose: trace.stop };
}
