// Building elements. Strings always become text nodes, so users' text can never turn into markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null);
}

/**
 * An HTML element. `onclick` and the like add listeners; false and null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} attributes
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setChildren(element, ...children) {
  element.replaceChildren(...present(children));
}

/**
 * The same result as `setChildren`, but keeping each node that is already right. That spares the
 * browser most of its layout while a user types, and keeps the focus, scrolling and open details.
 * An element is kept, with its old listeners, if its tag and role are the same.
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

function patch(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.role !== fresh.role) return old.replaceWith(fresh);
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  old.item = fresh.item; // see `linked` in tokens.js
  if (fresh.item && old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    if (old.getAttribute(name) !== fresh.getAttribute(name))
      old.setAttribute(name, fresh.getAttribute(name));
  }
  patchChildren(old, ...fresh.childNodes);
}

/** Scroll `box`, and nothing round it, until `element` is in view. */
export function reveal(box, element) {
  if (!element || box.scrollHeight <= box.clientHeight) return;
  const { top, height } = element.getBoundingClientRect();
  const offset = top - box.getBoundingClientRect().top;
  if (offset < 0 || offset + height > box.clientHeight)
    box.scrollTop += offset - box.clientHeight / 3;
}

export function number(value) {
  return value.toLocaleString("en-GB");
}

/** "1 token", "2,048 tokens". */
export function count(amount, noun, plural = `${noun}s`) {
  return `${number(amount)} ${amount === 1 ? noun : plural}`;
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "tt-button", onclick, ...attributes }, label);
}

/** A checkbox with its label. The `input` property of the result is the box. */
export function checkbox(label, onchange, attributes = {}) {
  const input = h("input", { type: "checkbox", onchange: () => onchange(input.checked) });
  return Object.assign(h("label", { class: "tt-check", ...attributes }, input, label), { input });
}

/** A row of buttons of which one is pressed. `options` maps values to labels. */
export function choice(label, options, onchange) {
  const buttons = Object.entries(options).map(([value, text]) =>
    button(text, () => choose(value), { value }),
  );
  function choose(value) {
    select(value);
    onchange(value);
  }
  function select(value) {
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === value));
  }
  select(buttons[0].value);
  const element = h("div", { class: "tt-choice", role: "group", "aria-label": label }, buttons);
  return Object.assign(element, { select });
}

/** A panel that opens under its button, and closes on Escape or a click elsewhere. */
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

export function download(name, type, content) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** A button that copies `text()` and says so. */
export function copyButton(label, text) {
  const element = button(label, async () => {
    await copy(text(), element);
    element.textContent = "Copied";
    setTimeout(() => setChildren(element, label), 1500);
  });
  return element;
}

async function copy(text, source) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A class reaches the app over plain HTTP, where browsers withhold the clipboard API.
  const field = h("textarea", { class: "tt-hidden" }, text);
  source.after(field);
  field.select();
  document.execCommand("copy");
  source.focus();
  field.remove();
}
