// SVG for figures, and for files that stand alone.

import { download, svg } from "../lib/dom.js";

export const FIGURE_FONT = '"Source Code Pro", ui-monospace, Menlo, Consolas, monospace';

const SHAPE_STYLES = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linejoin",
  "opacity",
];
const TEXT_STYLES = [
  "fill",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];

const [MARGIN, NOTE_SIZE] = [8, 13];

const ruler = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext("2d");

/** The width of some text in the figures' font. */
export function textWidth(/** @type {string} */ text, /** @type {number} */ size) {
  if (!ruler) return text.length * size;
  ruler.font = `${size}px ${FIGURE_FONT}`;
  return ruler.measureText(text).width;
}

/**
 * Download a figure that is on the page, with the look that the stylesheets give it.
 * The file is for slides and print, so it has the light theme's colours, on white.
 * @param {string} name
 * @param {SVGSVGElement} figure
 * @param {string | null} [note] a line to write under it
 */
export function saveSvg(name, figure, note) {
  const copy = /** @type {SVGSVGElement} */ (figure.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  figure.style.colorScheme = "light";
  for (const [index, element] of figure.querySelectorAll("*").entries()) {
    if (element.matches("g, title")) continue;
    const style = getComputedStyle(element);
    for (const property of element.matches("text, tspan") ? TEXT_STYLES : SHAPE_STYLES) {
      copies[index].setAttribute(property, style.getPropertyValue(property));
    }
  }
  figure.style.colorScheme = "";

  const box = figure.viewBox.baseVal;
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const width = Math.max(box.width, note ? Math.ceil(textWidth(note, NOTE_SIZE)) : 0) + 2 * MARGIN;
  const height = box.height + 2 * MARGIN + (note ? 2 * NOTE_SIZE : 0);
  if (note) {
    const look = { "font-family": FIGURE_FONT, "font-size": NOTE_SIZE, fill: "#8a4b00" };
    const place = { x: box.x, y: y + height - MARGIN, "text-anchor": "start" };
    copy.append(svg("text", { ...look, ...place }, note));
  }
  copy.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  copy.removeAttribute("style");
  copy.prepend(svg("rect", { x, y, width, height, fill: "white" }));
  download(name, "image/svg+xml", new XMLSerializer().serializeToString(copy));
}
