// Where the app runs. The Streamlit app takes these defaults, and a static site gives its own.

import { post } from "./transport.js";

/**
 * @typedef {object} Setting
 * @property {URL | string} home the address of the first page
 * @property {boolean} folders whether a page's address ends in a slash, as a folder's does
 * @property {string} storage the name under which this browser keeps the visitor's work
 * @property {import("./transport.js").Send} send how a request travels
 */

/** @type {Setting} */
export const setting = {
  home: new URL(".", location.href),
  folders: false,
  storage: "tokentrace",
  send: post,
};
