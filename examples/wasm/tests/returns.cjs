// Coming back to the page, on a real clock unless a test stops it. These run in Firefox too.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { file, isFirefox, newTab } = require("./browser.cjs");
const { stopClock } = require("./clock.cjs");
const { goBack, refresh, visit } = require("./loading.cjs");
const { enter, hash, levels, press, pressUnrecorded, status, texts } = require("./player.cjs");
const { serve } = require("./server.cjs");

const SHORT_GAME = "#a=3&b=5&c=4&steps=F2";
const LONG_GAME = "#a=100&b=99&c=50";

/** Has the page log its address at each step, since a tab that is loading cannot be asked for it. */
function logSteps() {
  new MutationObserver(() => console.log(location.hash)).observe(document.querySelector("#note"), { childList: true });
}

const nextLog = (page) => new Promise((done) => page.once("console", done));

test("a reload during Watch keeps the last step, and Undo goes back from it", async (context) => {
  const { url, holdLoads } = await serve(context, file);
  const page = await newTab();
  await visit(page, url + LONG_GAME);
  await page.evaluate(logSteps);
  await page.evaluate(() => addEventListener("pagehide", () => (sessionStorage.lastShown = location.hash)));
  await press(page, "Watch", "Faster");
  // Two, since the first may have been made before the reload began.
  holdLoads(() => nextLog(page).then(() => nextLog(page)));
  await refresh(page);
  const lastShown = await page.evaluate(() => sessionStorage.lastShown);
  assert.doesNotMatch(await status(page), /Undo/);
  assert.equal(await hash(page), lastShown);
  await press(page, "Undo");
  assert.equal(await hash(page), lastShown.slice(0, -2));
});

/**
 * Opens the page again in the same tab, calls `play`, and goes Back. Returns whether the first page
 * came from the back/forward cache. Chromium caches it only over HTTP, and if the next address
 * differs before its hash.
 */
async function leaveAndGoBack(page, url, play) {
  await page.evaluate(() => addEventListener("pageshow", (event) => (window.wasCached = event.persisted)));
  await visit(page, `${url}?again`);
  await play();
  await goBack(page);
  return page.evaluate(() => window.wasCached === true);
}

async function playAnotherPuzzle(page) {
  await enter(page, "3", "5", "1");
  await press(page, "Fill 1", "Pour 1 into 2");
}

test("after Back, a game that was played since can be resumed", async (context) => {
  const { url } = await serve(context, file);
  const page = await newTab();
  await visit(page, url + SHORT_GAME);
  const wasCached = await leaveAndGoBack(page, url, () => playAnotherPuzzle(page));
  await enter(page, "3", "5", "1");
  assert.equal(await levels(page), "0/3 3/5");
  assert.equal(wasCached, !isFirefox);
});

test("typing in a page from the cache erases no game that was played since", async (context) => {
  const { url } = await serve(context, file);
  const page = await newTab();
  await visit(page, url + SHORT_GAME);
  // Lets Firefox cache the page after all.
  await page.evaluate(() => (window.onunload = null));
  const wasCached = await leaveAndGoBack(page, url, () => playAnotherPuzzle(page));
  assert.equal(wasCached, true);
  await enter(page, "3", "5", "12");
  await visit(page, `${url}?later`);
  await enter(page, "3", "5", "1");
  assert.equal(await levels(page), "0/3 3/5");
});

test("after Back, Watch has stopped, and the later moves in its puzzle are shown", async (context) => {
  const { url } = await serve(context, file);
  const page = await newTab();
  await visit(page, url + LONG_GAME);
  // Chromium may not cache a page that changes its address just as it is left.
  await page.evaluate(stopClock);
  await press(page, "Watch");
  const wasCached = await leaveAndGoBack(page, url, async () => {
    await enter(page, "100", "99", "50");
    await press(page, "Restart", "Fill 1", "Fill 2");
  });
  assert.deepEqual(await texts(page, "#watch"), ["Watch"]);
  assert.equal(await hash(page), `${LONG_GAME}&steps=F1F2`);
  assert.equal(wasCached, !isFirefox);
});

/** Runs in the page. Once the tab begins to leave it, Watch makes a step every few milliseconds. */
function hurryWatchWhenLeft() {
  const setRealInterval = setInterval;
  addEventListener("beforeunload", () => setRealInterval(() => advanceClock(900), 4));
  addEventListener("pagehide", () => (sessionStorage.lastHeadline = document.querySelector("#headline").textContent));
}

test("Back to a page that was left during Watch shows the last step, and Undo goes back from it", async (context) => {
  const { url } = await serve(context, file);
  const page = await newTab();
  await visit(page, url + LONG_GAME);
  // At its usual speed, Watch seldom makes a step in the moment when the page is left.
  await page.evaluate(hurryWatchWhenLeft);
  await page.evaluate(stopClock);
  await press(page, "Watch");
  await visit(page, `${url}?again`);
  await goBack(page);
  assert.deepEqual(await texts(page, "#headline"), [await page.evaluate(() => sessionStorage.lastHeadline)]);
  const shown = await hash(page);
  await press(page, "Undo");
  assert.equal(await hash(page), shown.replace(/(&steps=)?..$/, ""));
});

test("Back shows a step that the address missed, and Undo goes back from it", async (context) => {
  const { url } = await serve(context, file);
  const page = await newTab();
  await visit(page, url + SHORT_GAME);
  await pressUnrecorded(page, "Pour 2 into 1");
  assert.equal(await hash(page), SHORT_GAME);
  await visit(page, `${url}?again`);
  await goBack(page);
  assert.equal(await levels(page), "3/3 2/5");
  await press(page, "Undo");
  assert.equal(await levels(page), "0/3 5/5");
});

test("opening the page again without a link, and then Back, both leave the game as it was", async (context) => {
  const { url } = await serve(context, file);
  const page = await newTab();
  await visit(page, url);
  await press(page, "Fill 2", "Pour 2 into 1");
  const played = await status(page);
  await visit(page, url);
  assert.equal(await status(page), played);
  await goBack(page);
  assert.equal(await status(page), played);
  await press(page, "Undo");
  assert.equal(await levels(page), "0/3 5/5");
});
