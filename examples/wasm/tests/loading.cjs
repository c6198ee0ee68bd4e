// Waits for a page to load. In Firefox, Puppeteer's own waits end early if Watch changes the address,
// never end for a page from the back/forward cache, and can fail if the tab changes pages meanwhile.
const assert = require("node:assert/strict");
const { setTimeout: sleep } = require("node:timers/promises");

const PATIENCE_MS = 30_000;
const POLL_MS = 20;

function isAnotherPageReady(oldTimeOrigin) {
  const status = document.querySelector("#status").textContent;
  return performance.timeOrigin !== oldTimeOrigin && !status.includes("needs JavaScript");
}

/** Calls `navigate`, and waits until the tab shows another copy of the page, ready to play. */
async function load(page, navigate) {
  const oldTimeOrigin = await page.evaluate(() => performance.timeOrigin);
  await navigate();
  const deadline = Date.now() + PATIENCE_MS;
  // Between two pages there is none to ask.
  while (!(await page.evaluate(isAnotherPageReady, oldTimeOrigin).catch(() => false))) {
    assert(Date.now() < deadline, "the page did not load");
    await sleep(POLL_MS);
  }
}

const visit = (page, url) => load(page, () => page.goto(url));
const refresh = (page) => load(page, () => page.reload());

/** Runs in the page, and goes only once it has replied. It waits for a frame, since timers may be stopped. */
const goSoon = (offset) => void requestAnimationFrame(() => history.go(offset));

const goInHistory = (page, offset) => load(page, () => page.evaluate(goSoon, offset));
const goBack = (page) => goInHistory(page, -1);

module.exports = { goBack, goInHistory, refresh, visit };
