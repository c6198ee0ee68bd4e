// Starts a browser for a file of tests, and acts on the page in it: node TESTS PAGE BROWSER
const assert = require("node:assert/strict");
const { basename } = require("node:path");
const { after, afterEach, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const [file, executablePath] = process.argv.slice(2);
const DESKTOP = { width: 900, height: 720 };
const PHONE = { width: 320, height: 568, isMobile: true, hasTouch: true };

// Neither browser may look up a host, so that neither calls home.
const FIREFOX = { browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } };
const CHROMIUM = { pipe: true, args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"] };
// Chromium's sandbox refuses to run as root.
if (process.getuid() === 0) CHROMIUM.args.push("--no-sandbox");
const isFirefox = basename(executablePath).startsWith("firefox");

let browser;
const pages = [];
const faults = [];

before(async () => {
  browser = await puppeteer.launch({ executablePath, ...(isFirefox ? FIREFOX : CHROMIUM) });
});
afterEach(async () => {
  for (const page of pages.splice(0)) await page.close();
  assert.deepEqual(faults.splice(0), []);
});
after(() => browser?.close());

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

async function started(page) {
  await page.waitForFunction(() => !document.querySelector("#status").textContent.includes("needs JavaScript"));
  await page.evaluate(stopClock);
}

/** Opens a link in a new tab. `media` gives CSS media features their values, in Chromium only. */
async function open(hash = "", viewport = DESKTOP, media = {}) {
  const page = await browser.newPage();
  pages.push(page);
  page.on("pageerror", (error) => faults.push(error));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.setViewport(viewport);
  if (!isFirefox) {
    const values = { "prefers-reduced-motion": "reduce", "prefers-color-scheme": "light", ...media };
    const features = Object.entries(values).map(([name, value]) => ({ name, value }));
    // Puppeteer's own method refuses `forced-colors`.
    await (await page.createCDPSession()).send("Emulation.setEmulatedMedia", { features });
  }
  await page.goto(pathToFileURL(file).href + hash);
  await started(page);
  return page;
}

async function reload(page) {
  await page.reload();
  await started(page);
}

/** Opens a link in the same tab, as by editing the address. */
const follow = (page, hash) =>
  page.evaluate((hash) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    location.hash = hash;
  }), hash);

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.innerText));
const status = async (page) => (await texts(page, "#status"))[0].replace(/\s+/g, " ").trim();
const levels = async (page) => (await texts(page, "figcaption")).map((it) => it.split(" ")[0]).join(" ");
const fields = (page) => page.$$eval("input", (all) => all.map((it) => it.value));
const hash = (page) => page.evaluate(() => location.hash);
const wait = (page, milliseconds) => page.evaluate((it) => advanceClock(it), milliseconds);
const screenshot = (page, name, options) => page.screenshot({ path: `${file}.${name}.png`, ...options });

/** Presses buttons by their labels: by touch on a phone, and otherwise by mouse. */
async function press(page, ...names) {
  for (const name of names) {
    const { x, y } = await page.$$eval("button", (all, name) => {
      const button = all.find((it) => it.innerText === name);
      if (!button) throw new Error(`no button reads ${name}`);
      button.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = button.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, name);
    await (page.viewport().hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  }
}

/** Types over each field that differs from its text, a key at a time. Returns the status. */
async function enter(page, ...wanted) {
  const present = await fields(page);
  for (const [at, id] of ["#a", "#b", "#c"].entries()) {
    if (present[at] === wanted[at]) continue;
    await page.$eval(id, (input) => { input.focus(); input.select(); });
    await page.keyboard.press("Backspace");
    if (wanted[at]) await page.keyboard.type(wanted[at]);
  }
  return status(page);
}

module.exports = {
  DESKTOP, PHONE, enter, fields, follow, hash, levels, open, press, reload, screenshot, status, texts, wait,
};
