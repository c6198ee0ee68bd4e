// A clock that moves only when a test moves it.

/** Runs in the page, and gives it timers that move only by `advanceClock`. */
function stopClock() {
  const timers = new Map();
  let [now, lastId] = [0, 0];
  const starter = (repeats) => (action, delay) => {
    timers.set(++lastId, { action, delay, repeats, due: now + delay });
    return lastId;
  };
  window.setTimeout = starter(false);
  window.setInterval = starter(true);
  window.clearTimeout = window.clearInterval = (id) => void timers.delete(id);
  window.advanceClock = (milliseconds) => {
    for (let passed = 0; passed < milliseconds; passed++) {
      now++;
      for (const [id, timer] of timers) {
        if (timer.due > now) continue;
        if (timer.repeats) timer.due += timer.delay;
        else timers.delete(id);
        timer.action();
      }
    }
  };
}

const wait = (page, milliseconds) => page.evaluate((it) => advanceClock(it), milliseconds);

/**
 * Calls `navigate`, and moves the clock after the address has changed, but before the page gets
 * `hashchange`. Returns the pots' levels at the end of that wait.
 */
async function waitWhileNavigating(page, milliseconds, navigate) {
  await page.evaluate((milliseconds) => {
    window.lateLevels = undefined;
    // Browsers send `popstate` in that gap.
    addEventListener("popstate", () => {
      advanceClock(milliseconds);
      window.lateLevels = [...document.querySelectorAll("figcaption")].map((it) => parseInt(it.textContent));
    }, { once: true });
  }, milliseconds);
  await navigate();
  return page.evaluate(() => lateLevels);
}

module.exports = { stopClock, wait, waitWhileNavigating };
