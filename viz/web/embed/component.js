// The Streamlit component that `viz.show` mounts. Python: `viz/ui/component.py`.
//
// Streamlit sends this file with every rerun, so it is small. A view's code comes once in a session.

import { loadCode, mount } from "./mount.js";

/** @import { Loaded } from "./mount.js" */
/**
 * @typedef {object} Data
 * @property {string} codeStamp
 * @property {string} [code] left out once the browser should have it
 * @property {string} viewStamp
 * @property {string} view
 */
/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {Data} data
 * @property {string} key
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */
/** @typedef {{ host: HTMLElement, stamp: string, component: Component, drawn: Promise<void> }} Kept */

const MOST_KEPT_OFF_PAGE = 20;
const WAIT_FOR_CODE_MS = 1000;

// Streamlit may run this file once for each component, so what they share hangs on the page.
const shared = Symbol.for("tokentrace");
/** @type {{ codes: Map<string, Promise<Loaded>>, views: Map<string, Kept> }} */
const { codes, views } = Reflect.get(globalThis, shared) ?? { codes: new Map(), views: new Map() };
Reflect.set(globalThis, shared, { codes, views });

/** The code came with another view, which may be a moment behind, or it was lost on the way. */
async function codeFor(/** @type {Component} */ component) {
  const { codeStamp } = component.data;
  const deadline = performance.now() + WAIT_FOR_CODE_MS;
  while (!codes.has(codeStamp) && performance.now() < deadline)
    await new Promise((resolve) => setTimeout(resolve, 20));
  return codes.get(codeStamp);
}

/** The last view stays until the new one is drawn. Moving the new one would lose its focus. */
function removeOthers(/** @type {HTMLElement} */ parent, /** @type {HTMLElement} */ host) {
  for (const child of [...parent.children]) if (child !== host) child.remove();
}

function forgetOldViews() {
  const offPage = [...views].filter(([, kept]) => !kept.host.isConnected);
  for (const [key] of offPage.slice(0, -MOST_KEPT_OFF_PAGE)) views.delete(key);
}

/** @returns {Kept} */
function draw(/** @type {Component} */ component, /** @type {Loaded} */ code) {
  const { parentElement, data, key } = component;
  const host = document.createElement("div");
  parentElement.append(host);
  const onSelect = (/** @type {object} */ token) =>
    views.get(key)?.component.setStateValue("selected", { ...token, view: data.viewStamp });
  const drawn = mount(host, code, data.view, { onSelect }, "tt tt-in-streamlit");
  return { host, stamp: data.viewStamp, component, drawn };
}

/** Streamlit calls this on new data or a new theme, and when it has moved the component. */
export default async function update(/** @type {Component} */ component) {
  const { parentElement, data, key } = component;
  if (data.code && !codes.has(data.codeStamp)) codes.set(data.codeStamp, loadCode(data.code));
  const code = await codeFor(component);
  if (!code) return component.setTriggerValue("lacks_code", true);

  let kept = views.get(key);
  if (kept?.stamp !== data.viewStamp) kept = draw(component, code);
  else if (kept.host.parentElement !== parentElement) parentElement.append(kept.host);
  kept.component = component;
  views.set(key, kept);
  await kept.drawn;
  if (views.get(key) === kept) removeOthers(parentElement, kept.host);
  forgetOldViews();
}
