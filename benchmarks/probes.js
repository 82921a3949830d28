// Stopwatches that run inside the page.

/** From each key to the frame after the one in which `selector` first counts its character. */
window.timeKeys = (selector) => {
  const field = document.querySelector("textarea");
  const waiting = [];
  window.latencies = [];
  field.addEventListener("keydown", (event) =>
    waiting.push([field.value.length + 1, event.timeStamp]),
  );
  new MutationObserver(() => {
    const counted = document.querySelector(selector).textContent.match(/([\d,]+) characters/)[1];
    while (waiting[0]?.[0] <= Number(counted.replaceAll(",", ""))) {
      const [, pressed] = waiting.shift();
      requestAnimationFrame(() =>
        setTimeout(() => window.latencies.push(performance.now() - pressed)),
      );
    }
  }).observe(document.querySelector(selector), {
    childList: true,
    subtree: true,
    characterData: true,
  });
};

window.framesPerSecond = (seconds) =>
  new Promise((resolve) => {
    let [began, frames] = [null, 0];
    requestAnimationFrame(function tick(now) {
      began ??= now;
      if (now - began >= seconds * 1000) return resolve((frames * 1000) / (now - began));
      frames += 1;
      requestAnimationFrame(tick);
    });
  });
