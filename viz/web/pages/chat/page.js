// The Chat page: a conversation and a template, beside the tokens that they make.
// Data: `viz/pages/chat/`.

import { createIdsBox } from "../../ids/ids-box.js";
import { button, h, once, setChildren } from "../../lib/dom.js";
import { createExamples } from "../../lib/examples.js";
import { acceptDrops, fileButton } from "../../lib/file-button.js";
import { shareMenu } from "../../lib/share.js";
import { createTraceView } from "../../tokens/trace-view.js";
import { createChatView } from "./chat-view.js";
import { createConversation, looksLikeRequest } from "./conversation.js";
import { EXAMPLES } from "./examples.js";
import { createFileSummary } from "./file-summary.js";
import { createStandIn } from "./stand-in.js";
import { createTemplateTools } from "./template-tools.js";

/** @import { Failure } from "../../contract/pages/chat.js" */
/** @import { DrawnPage, Fields, Page, View } from "../../shell/page.js" */

const LARGEST_REQUEST = 800_000; // bytes; a larger file is taken for a training file
const TYPING_PAUSE_MS = 300;
const TEMPLATE_FILE = /\.(jinja2?|j2)$|^(tokenizer_config|chat_template)\.json$/i;

/**
 * @param {HTMLElement} root
 * @param {Page<"chat">} page
 * @returns {DrawnPage<"chat">}
 */
export function create(root, page) {
  const templateTools = createTemplateTools(page);
  const standIn = createStandIn((name) => page.choose(name));
  /** @type {HTMLInputElement} */
  const marker = h("input", {
    type: "text",
    placeholder: "optional; \\n is a newline",
    oninput: () => page.set({ marker: marker.value, mask: true }),
  });
  const chatView = createChatView({
    onLight: (messages, tools) => conversation.light(messages, tools),
    onMask: (mask) => page.set({ mask }),
    besideMask: h("label", { class: "tt-check" }, "Response marker", marker),
    cures: {
      extra_header: { label: "Turn it off", run: () => conversation.dropGenerationPrompt() },
    },
    template: { onInput: (template) => page.set({ template }), tools: templateTools.elements },
  });
  const { templateCard } = chatView;
  const idsBox = createIdsBox({
    onInput: (ids) => page.set({ ids }),
    onPlace: (place, step) => trace.open(place, step),
  });
  const idsButton = button("Compare ids", toggleIds, { class: "tt-button tt-quiet tt-push" });
  const trace = createTraceView(root, {
    ...chatView.traceOptions,
    footnote: idsButton,
    belowTokens: [idsBox.element, chatView.traceOptions.belowTokens],
    loadPage: (number) => page.act("page", { number }),
    loadCode: () => page.actOn("tour", "textbook"),
    onChange: () => page.note(trace.state),
  });
  chatView.connect(trace);

  const opener = fileButton("Open a file", openFile, {
    title: "One conversation, or a training file of many: JSON, JSONL or Parquet",
  });
  acceptDrops(root, (files) =>
    files.length === 1 ? openFile(files[0]) : page.notify("Drop one file at a time."),
  );
  const conversation = createConversation({
    onEdit: (chat, notice) => edit({ chat }, notice),
    onNote: (fields) => page.note(fields),
    onPoint: chatView.lightAuthor,
    tools: opener,
  });
  const fileSummary = createFileSummary({
    onMaxLength: (length) => page.set({ max_length: length }),
    onRow: openRow,
    onClose: () => page.replace({ file: null }, "Closed the training file."),
  });

  const examples = createExamples((/** @type {Fields<"chat">} */ fields) => {
    hasMoved = true;
    page.push(fields);
  });
  examples.update(EXAMPLES);
  /** @type {(label: string, format: "html" | "json" | "text") => HTMLButtonElement} */
  const exportButton = (label, format) => button(label, () => page.act("export", { format }));
  const saves = [
    exportButton("Save as an HTML page", "html"),
    exportButton("Save as JSON", "json"),
    exportButton("Save the prompt as text", "text"),
  ];
  page.tools.append(
    examples.element,
    button("Compare tokenizers", () => {
      const { chat, template, named, tokenizer } = page.options;
      page.open("compare", { view: "chat", chat, template, named, template_for: tokenizer });
    }),
    shareMenu(page, { instead: "Save it as an HTML page instead.", extras: saves }),
  );

  const failure = h("div", { class: "tt-notice tt-bad", role: "alert", hidden: true });
  const checkPasted = button(
    "Check them all",
    once(() => checkFile(new File([page.options.chat], "Pasted rows"), { chat: null, edit: null })),
  );
  const inputs = [conversation.element, templateCard.element];
  const element = h(
    "div",
    { class: "tt-chat" },
    fileSummary.element,
    h("div", { class: "tt-stack tt-chat-inputs" }, inputs),
    h("div", { class: "tt-stack" }, standIn.elements, failure),
  );
  root.append(element);

  /** @type {View<"chat"> | null} the last one that had tokens */
  let drawn = null;
  let hasMoved = false; // the tokens have yet to scroll to what the visitor changed
  let wantedRow = 0;
  let findingsTimer = 0;

  /**
   * @param {Fields<"chat">} fields
   * @param {string} [notice] for a change that takes away some of the visitor's work
   */
  function edit(fields, notice) {
    hasMoved = true;
    if (notice) page.replace(fields, notice);
    else page.set(fields);
  }

  async function openFile(/** @type {File} */ file) {
    if (TEMPLATE_FILE.test(file.name)) return templateTools.open(file);
    if (!file.size) return page.notify(`${file.name} is empty.`, { bad: true });
    const chat = file.size > LARGEST_REQUEST ? "" : await file.text();
    // U+FFFD stands for bytes that are not UTF-8, which the server will name.
    if (looksLikeRequest(chat) && !chat.includes("\ufffd")) edit({ chat }, `Opened ${file.name}.`);
    else await checkFile(file);
  }

  async function checkFile(/** @type {File} */ file, /** @type {Fields<"chat">} */ fields = {}) {
    const key = await page.keep(file);
    if (!key) return;
    if (page.options.file) page.replace({ ...fields, file: key }, `Opened ${file.name}.`);
    else page.push({ ...fields, file: key });
  }

  /** One row gives way to the next without a word, but the visitor's own conversation does not. */
  async function openRow(/** @type {number} */ row) {
    const { file } = page.options;
    wantedRow = row;
    const chat = await page.act("row", { number: row });
    if (chat === undefined || row !== wantedRow || file !== page.options.file) return;
    const notice = page.options.row
      ? undefined
      : "A row of the file has replaced the conversation.";
    edit({ chat, row, mask: true }, notice);
  }

  function toggleIds() {
    const open = Boolean(idsBox.element.hidden);
    showIds(open);
    page.note({ ids_open: open });
    if (open) idsBox.focus();
    else idsBox.stop();
  }

  function showIds(/** @type {boolean} */ open) {
    idsBox.element.hidden = !open;
    idsButton.ariaExpanded = String(open);
    element.classList.toggle("tt-with-ids", open);
  }

  function showFailure(/** @type {Failure | undefined} */ failed) {
    failure.hidden = !failed;
    templateCard.markFault(failed?.line);
    for (const save of saves) save.disabled = Boolean(failed);
    if (!failed) return;
    const title = `${failed.title}${failed.line ? `, at line ${failed.line}` : ""}`;
    const message = h("p", {}, failed.message);
    setChildren(failure, h("strong", {}, title), message, failed.isFile && checkPasted);
  }

  function syncControls() {
    const { options } = page;
    chatView.showMask(options.mask ?? Boolean(options.marker));
    if (marker.value !== options.marker) marker.value = options.marker.replaceAll("\n", "\\n");
    showIds(options.ids_open ?? Boolean(options.ids));
  }

  /** With neither tokens nor a failure, a job is under way and the last tokens stay, faded. */
  function drawTokens(/** @type {View<"chat">} */ view, /** @type {boolean} */ settled) {
    if (view.failure) trace.element.remove();
    trace.element.classList.toggle("tt-outdated", !view.chat);
    if (!view.chat || !view.trace) return;
    if (!trace.element.isConnected) failure.after(trace.element);
    // A link that names no place opens on the last message, past any prompt of the template's own.
    hasMoved ||= !drawn && page.options.page === 1 && page.options.word === null;
    if (view.chat !== drawn?.chat) chatView.update(view.chat);
    if (view.trace !== drawn?.trace) trace.show(view.trace, drawn ? null : page.options);
    else if (view.chat !== drawn.chat) trace.redraw();
    drawn = view;
    if (hasMoved && settled) {
      hasMoved = false;
      chatView.follow(conversation.caret);
    }
  }

  /** A long conversation's findings follow its tokens. Only the latest view's are shown. */
  function followWithFindings(/** @type {View<"chat">} */ view, /** @type {boolean} */ settled) {
    clearTimeout(findingsTimer);
    findingsTimer = 0;
    if (!view.chat || view.chat.findings) return;
    chatView.showFindings(null);
    if (!settled) return;
    const timer = window.setTimeout(async () => {
      const findings = await page.act("findings");
      if (findings && timer === findingsTimer) chatView.showFindings(findings);
    }, TYPING_PAUSE_MS);
    findingsTimer = timer;
  }

  function update(/** @type {View<"chat">} */ view, /** @type {boolean} */ settled) {
    const { options } = page;
    if (settled || !drawn) syncControls();
    conversation.update(options, view, settled);
    templateCard.update(view.template, settled);
    templateTools.update(view);
    standIn.update(view.template.standIn, view.failure ? null : (view.chat ?? drawn?.chat ?? null));
    fileSummary.update(options, options.file ? page.nameOf(options.file) : "", view.file);
    idsBox.update({ ...view, ids: options.ids }, settled);
    showFailure(view.failure);
    drawTokens(view, settled);
    followWithFindings(view, settled);
  }

  function dispose() {
    trace.stop();
    idsBox.stop();
  }

  return { update, dispose };
}
