// A Plotly figure in the page's colours, with a button that saves it as SVG.
// Data: `figure_json` in `viz/render/figures.py`.

import { button, download, h } from "./dom.js";

/**
 * The little that we use of Plotly, which comes with no types.
 * @typedef {{ data: object[], layout: { height?: number } }} Figure
 * @typedef {{ x: string | number, y: string | number, customdata?: unknown,
 *   pointIndex?: number | number[] }} Point
 * @typedef {object} Plotly
 * @property {(on: Element, data: object[], layout: object, config: object) => Promise<unknown>} react
 * @property {(figure: Figure, options: object) => Promise<string>} toImage
 * @property {(on: Element) => void} purge
 */

/** @type {Promise<Plotly | null> | null} */
let loading = null;

/** Plotly is large, so it is fetched when the first chart is drawn. */
function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    const src = new URL("../plotly.js", import.meta.url).href;
    const onload = () => resolve(Reflect.get(window, "Plotly"));
    document.head.append(h("script", { src, onload, onerror: reject }));
  }).catch(() => {
    loading = null;
    return null;
  });
  return loading;
}

/** The colours that the figure does not set itself. `probe` is any element on the page. */
function templateFor(/** @type {Element} */ probe) {
  const { color, fontFamily, borderTopColor: line, outlineColor: accent } = getComputedStyle(probe);
  const axis = { gridcolor: line, linecolor: line, zerolinecolor: line, automargin: true };
  const clear = "rgba(0,0,0,0)";
  const colorway = [accent, "#e8830c", "#1a9e6b", "#d6457f", "#1d9bb8", "#8a6d3b"];
  const font = { color, family: fontFamily, size: 13 };
  return {
    layout: { font, colorway, paper_bgcolor: clear, plot_bgcolor: clear, xaxis: axis, yaxis: axis },
  };
}

/**
 * `label` says what the chart shows, and `onSelect(point)` hears of a click on a point.
 * The result has `element`, `save` (a button to place nearby), `draw(figure)`, `toSvg()` and
 * `dispose()`.
 * @param {{ label: string, fileName?: string, onSelect?: (point: Point) => void }} options
 */
export function createChart({ label, fileName = "chart.svg", onSelect }) {
  const element = h("div", { class: "tt-chart", role: "img", "aria-label": label });
  const save = button("Save SVG", async () => {
    const picture = await toSvg();
    if (picture) download(fileName, "image/svg+xml", picture);
  });
  save.ariaLabel = `Save SVG: ${label}`;
  const resizing = new ResizeObserver(() => element.clientWidth !== drawnWidth && plot());
  /** @type {Figure | null} */
  let figure = null;
  /** @type {Plotly | null} */
  let plotly = null;
  let drawnWidth = 0;
  let isListening = false;

  async function plot() {
    if (!figure || !element.clientWidth) return;
    drawnWidth = element.clientWidth;
    plotly = await loadPlotly();
    if (!plotly || !figure) return;
    // Plotly writes into what it is given.
    const { data, layout } = structuredClone(figure);
    const themed = { ...layout, width: drawnWidth, template: templateFor(element) };
    await plotly.react(element, data, themed, { displayModeBar: false });
    if (onSelect && !isListening && figure) {
      isListening = true;
      const select = (/** @type {{ points: Point[] }} */ click) => onSelect(click.points[0]);
      Reflect.get(element, "on")("plotly_click", select);
    }
  }

  /** Resolves to the chart as SVG text, on the colour of its card, or to null if there is none yet. */
  async function toSvg() {
    const library = await loadPlotly();
    if (!figure || !library) return null;
    const { data, layout } = structuredClone(figure);
    const template = templateFor(element);
    template.layout.paper_bgcolor = getComputedStyle(element).backgroundColor;
    const size = { width: element.clientWidth || 700, height: layout.height ?? 400 };
    const whole = { data, layout: { ...layout, template } };
    const url = await library.toImage(whole, { format: "svg", ...size });
    return decodeURIComponent(url.slice(url.indexOf(",") + 1));
  }

  resizing.observe(element);
  document.addEventListener("tt-theme", plot);
  return {
    element,
    save,
    toSvg,
    /** A figure that is the very object drawn last is left as it is. */
    draw(/** @type {object} */ next) {
      if (next === figure) return;
      figure = /** @type {Figure} */ (next);
      element.style.minHeight = `${figure.layout.height ?? 400}px`;
      plot();
    },
    dispose() {
      figure = null;
      resizing.disconnect();
      document.removeEventListener("tt-theme", plot);
      plotly?.purge(element);
    },
  };
}
