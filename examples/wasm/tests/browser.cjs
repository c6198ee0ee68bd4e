// Starts a browser for a file of tests, and opens the page in it: node TESTS PAGE BROWSER
const assert = require("node:assert/strict");
const { basename } = require("node:path");
const { after, afterEach, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");
const { stopClock } = require("./clock.cjs");
const { refresh, visit } = require("./loading.cjs");

const [file, executablePath] = process.argv.slice(2);
const DESKTOP = { width: 900, height: 720 };
const PHONE = { width: 320, height: 568, isMobile: true, hasTouch: true };

// Neither browser may look up a host, so that neither calls home.
const FIREFOX = { browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } };
const CHROMIUM = { pipe: true, args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] };
// Chromium's sandbox refuses to run as root.
if (process.getuid() === 0) CHROMIUM.args.push("--no-sandbox");
const isFirefox = basename(executablePath).startsWith("firefox");

let browser;
const pages = [];
const faults = [];

before(async () => {
  browser = await puppeteer.launch({ executablePath, defaultViewport: null, ...(isFirefox ? FIREFOX : CHROMIUM) });
});
afterEach(async () => {
  for (const page of pages.splice(0)) await page.close();
  assert.deepEqual(faults.splice(0), []);
});
after(() => browser?.close());

async function newTab() {
  const page = await browser.newPage();
  pages.push(page);
  page.on("pageerror", (error) => faults.push(error));
  return page;
}

/** Opens a link in a new tab. Only Chromium can emulate the `viewport` and the CSS `media` features. */
async function open(hash = "", viewport = DESKTOP, media = {}) {
  const page = await newTab();
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  if (!isFirefox) {
    await page.setViewport(viewport);
    const values = { "prefers-reduced-motion": "reduce", "prefers-color-scheme": "light", ...media };
    const features = Object.entries(values).map(([name, value]) => ({ name, value }));
    // Puppeteer's own method refuses `forced-colors`.
    await (await page.createCDPSession()).send("Emulation.setEmulatedMedia", { features });
  }
  await visit(page, pathToFileURL(file).href + hash);
  await page.evaluate(stopClock);
  return page;
}

async function reload(page) {
  await refresh(page);
  await page.evaluate(stopClock);
}

const screenshot = (page, name, options) => page.screenshot({ path: `${file}.${name}.png`, ...options });

module.exports = { DESKTOP, PHONE, file, isFirefox, newTab, open, reload, screenshot };
