// Building elements. Strings always become text nodes, so users' text can never turn into markup.

/**
 * @typedef {import("./dom-types.js").Child} Child
 * @typedef {import("./dom-types.js").Attributes} Attributes
 */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {readonly Child[]} children
 * @param {(Node | string)[]} found
 */
function present(children, found = []) {
  for (const child of children) {
    if (typeof child === "string" || child instanceof Node) found.push(child);
    else if (typeof child === "number") found.push(String(child));
    else if (child) present(child, found);
  }
  return found;
}

/**
 * An HTML element. `onclick` and the like add listeners; false and null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function setChildren(element, ...children) {
  element.replaceChildren(...present(children));
}

/**
 * The same result as `setChildren`, but keeping each node that is already right. That spares the
 * browser most of its layout while a user types, and keeps the focus, scrolling and open details.
 * An element is kept, with its old listeners, if its tag and role are the same.
 * @param {Element} element
 * @param {Child[]} children
 */
export function patchChildren(element, ...children) {
  const fresh = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const old = [...element.childNodes];
  for (const [index, node] of fresh.entries()) {
    if (index < old.length) patch(old[index], node);
    else element.append(node);
  }
  for (const node of old.slice(fresh.length)) node.remove();
}

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
function patch(old, fresh) {
  if (old instanceof Text && fresh instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (old instanceof Element && fresh instanceof Element && isSameKind(old, fresh)) {
    patchElement(old, fresh);
  } else {
    old.replaceWith(fresh);
  }
}

function isSameKind(/** @type {Element} */ old, /** @type {Element} */ fresh) {
  return old.nodeName === fresh.nodeName && old.role === fresh.role;
}

/**
 * @param {Element & { item?: unknown }} old
 * @param {Element & { item?: unknown }} fresh
 */
function patchElement(old, fresh) {
  old.item = fresh.item; // see `linked` in tokens.js
  if (fresh.item && old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, ...fresh.childNodes);
}

/**
 * Scroll `box`, and nothing round it, until `element` is in view.
 * @param {Element} box
 * @param {Element | null | undefined} element
 */
export function reveal(box, element) {
  if (!element || box.scrollHeight <= box.clientHeight) return;
  const { top, height } = element.getBoundingClientRect();
  const offset = top - box.getBoundingClientRect().top;
  if (offset < 0 || offset + height > box.clientHeight)
    box.scrollTop += offset - box.clientHeight / 3;
}

const NUMBERS = new Intl.NumberFormat("en-GB");

export function number(/** @type {number} */ value) {
  return NUMBERS.format(value);
}

/**
 * "1 token", "2,048 tokens".
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun, plural = `${noun}s`) {
  return `${number(amount)} ${amount === 1 ? noun : plural}`;
}

/**
 * @param {Child} label
 * @param {((event: MouseEvent) => unknown) | null} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "tt-button", onclick, ...attributes }, label);
}

/**
 * A click handler that takes a double click as one. After a removal the next row moves under the
 * pointer, and the second click would remove that too.
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function once(onclick) {
  return (/** @type {MouseEvent} */ event) => event.detail > 1 || onclick(event);
}

/**
 * A checkbox with its label. The `input` property of the result is the box.
 * @param {Child} label
 * @param {(checked: boolean) => unknown} onchange
 * @param {Attributes} attributes
 */
export function checkbox(label, onchange, attributes = {}) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => onchange(input.checked));
  return Object.assign(h("label", { class: "tt-check", ...attributes }, input, label), { input });
}

/**
 * A row of buttons of which one is pressed. `options` maps values to labels.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, Child>} options
 * @param {(value: Value) => unknown} onchange
 */
export function choice(label, options, onchange) {
  const values = /** @type {Value[]} */ (Object.keys(options));
  const buttons = values.map((value) => button(options[value], () => choose(value), { value }));
  function choose(/** @type {Value} */ value) {
    select(value);
    onchange(value);
  }
  function select(/** @type {string | null} */ value) {
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === value));
  }
  select(buttons[0].value);
  const element = h("div", { class: "tt-choice", role: "group", "aria-label": label }, buttons);
  return Object.assign(element, { select });
}

/**
 * A panel that opens under its button, and closes on Escape or a click elsewhere.
 * @param {Child} label
 * @param {Child[]} content
 */
export function menu(label, ...content) {
  const summary = h("summary", { class: "tt-button" }, label);
  const panel = h("div", { class: "tt-menu-panel", tabindex: -1 }, content);
  const element = h("details", { class: "tt-menu" }, summary, panel);
  element.addEventListener("toggle", () => {
    // It hangs from the button's right edge, which on a phone may be near the left of the screen.
    const overhang = panel.offsetWidth + 8 - element.getBoundingClientRect().right;
    panel.style.right = `${Math.min(0, -overhang)}px`;
  });
  element.addEventListener("focusout", (event) => {
    if (document.hasFocus() && !element.contains(/** @type {Node} */ (event.relatedTarget)))
      element.open = false;
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    element.open = false;
    summary.focus();
  });
  return element;
}

/**
 * @param {string} name
 * @param {string} type
 * @param {BlobPart} content
 */
export function download(name, type, content) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * A button that copies `text()` and says so. A null text is not copied.
 * @param {Child} label
 * @param {() => string | null | Promise<string | null>} text
 */
export function copyButton(label, text) {
  const element = button(label, async () => {
    const copied = await text();
    if (copied === null) return;
    await copy(copied, element);
    element.textContent = "Copied";
    setTimeout(() => setChildren(element, label), 1500);
  });
  return element;
}

async function copy(/** @type {string} */ text, /** @type {HTMLElement} */ source) {
  try {
    return await navigator.clipboard.writeText(text);
  } catch {
    // Browsers withhold the clipboard API over plain HTTP, and in another site's frame.
  }
  const field = h("textarea", { class: "tt-hidden" }, text);
  source.after(field);
  field.select();
  document.execCommand("copy");
  source.focus();
  field.remove();
}
