// The frame round a word's tree or lattice. A wide figure scrolls, and follows the action.

import { h, setChildren } from "../lib/dom.js";

/** A figure shrinks to fit, but no further than this, so that it can still be read. */
const SMALLEST_SCALE = 0.75;

export function createFigureFrame() {
  const element = h("div", { class: "tt-figure-frame" });

  function follow() {
    const scrolls = element.scrollWidth > element.clientWidth;
    if (scrolls) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
    const action = scrolls && element.querySelector(".tt-action");
    if (!action) return;
    const [frame, box] = [element.getBoundingClientRect(), action.getBoundingClientRect()];
    const offset = box.left + box.width / 2 - frame.left;
    if (offset < frame.width * 0.15 || offset > frame.width * 0.85)
      element.scrollLeft += offset - frame.width / 2;
  }

  new ResizeObserver(follow).observe(element);

  return {
    element,
    show(/** @type {Element | undefined} */ figure) {
      if (!(figure instanceof SVGSVGElement)) return setChildren(element, figure);
      const { width, height } = figure.viewBox.baseVal;
      element.style.setProperty("--least-width", `${Math.round(SMALLEST_SCALE * width)}px`);
      element.style.setProperty("--least-height", `${Math.round(SMALLEST_SCALE * height)}px`);
      element.style.setProperty("--height", String(height));
      setChildren(element, figure);
      requestAnimationFrame(follow);
    },
  };
}
