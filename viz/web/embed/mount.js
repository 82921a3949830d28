// Draws a view in someone else's page, from code and data that were packed by `viz/render/assets.py`.

import { unpack } from "../lib/unpack.js";

/** @import { Code } from "../contract/render/assets.js" */
/** @import { Token } from "../tokens/tokens.js" */
/** @typedef {{ onSelect?: (token: Partial<Token>) => void }} Hooks */
/** @typedef {{ start: (root: HTMLElement, data: unknown, hooks: Hooks) => unknown, css: string }} Loaded */

/**
 * Turn packed modules into running ones. Each comes after those that it imports.
 * @param {string} packed
 * @returns {Promise<Loaded>}
 */
export async function loadCode(packed) {
  /** @type {Code} */
  const { modules, css } = await unpack(packed);
  /** @type {string[]} */
  const addresses = [];
  for (const source of modules) {
    const linked = source.replace(/ from "module:(\d+)"/g, (_, at) => ` from "${addresses[at]}"`);
    addresses.push(URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  const { start } = await import(addresses[addresses.length - 1]);
  for (const address of addresses) URL.revokeObjectURL(address);
  return { start, css };
}

/** A canvas reads a colour in whatever notation the page uses. */
function isLight(/** @type {string} */ color) {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  if (!canvas) return false;
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = canvas.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 140;
}

/** Pages mark a dark theme in many ways, but in all of them the text is light. */
function themeProbe(/** @type {HTMLElement} */ root) {
  const probe = document.createElement("span");
  probe.className = "tt-theme-probe";
  const follow = () => {
    root.style.colorScheme = isLight(getComputedStyle(probe).color) ? "dark" : "light";
  };
  probe.addEventListener("transitionend", follow);
  probe.addEventListener("animationend", follow);
  return { probe, follow };
}

/**
 * @param {HTMLElement} host an element in the page, which gets a shadow root
 * @param {Loaded} code
 * @param {string} packedData
 * @param {Hooks} hooks
 */
export async function mount(host, code, packedData, hooks = {}, className = "tt") {
  const data = await unpack(packedData);
  const style = Object.assign(document.createElement("style"), { textContent: code.css });
  const root = Object.assign(document.createElement("div"), { className });
  const { probe, follow } = themeProbe(root);
  host.attachShadow({ mode: "open" }).append(style, probe, root);
  follow();
  // What is out of sight may have no transitions, so the theme is read again when it comes back.
  new IntersectionObserver(follow).observe(host);
  await code.start(root, data, hooks);
}
