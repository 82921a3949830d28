// From each key to the frame after the one in which the page's count of characters includes it.
// Unlike `timeKeys` in probes.js, it allows for text that is not in the focused field.

window.timeCountedKeys = (selector) => {
  const counter = document.querySelector(selector);
  const counted = () =>
    Number(counter.textContent.match(/([\d,]+) characters/)[1].replaceAll(",", ""));
  const waiting = [];
  let expected = counted();
  const latencies = [];
  window.latencies = latencies;
  document.addEventListener("keydown", (event) => waiting.push([++expected, event.timeStamp]));
  new MutationObserver(() => {
    while (waiting[0]?.[0] <= counted()) {
      const [, pressed] = waiting.shift();
      requestAnimationFrame(() => setTimeout(() => latencies.push(performance.now() - pressed)));
    }
  }).observe(counter, { childList: true, subtree: true, characterData: true });
};
