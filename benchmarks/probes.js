// Stopwatches that run inside the page.

/** From each key to the frame after the one in which `selector` first counts its character. */
window.timeKeys = (selector) => {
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

window.framesPerSecond = (seconds, eachFrame = () => {}) =>
  new Promise((resolve) => {
    let [began, frames] = [null, 0];
    requestAnimationFrame(function tick(now) {
      began ??= now;
      if (now - began >= seconds * 1000) return resolve((frames * 1000) / (now - began));
      frames += 1;
      eachFrame();
      requestAnimationFrame(tick);
    });
  });
