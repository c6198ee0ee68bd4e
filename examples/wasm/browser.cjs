// Plays the built page in Chromium, and leaves screenshots beside it: node browser.cjs PAGE CHROMIUM
const assert = require("node:assert/strict");
const { after, afterEach, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const [file, executablePath] = process.argv.slice(2);
const OFFLINE = ["gpu", "quic", "background-networking", "component-update", "sync"];
const DESKTOP = { viewport: { width: 900, height: 720 } };
const PHONE = { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true };
/** A link for each kind of status, with the widest numbers. */
const STATES = {
  playing: "#a=100&b=99&c=50&steps=F1P1F1",
  solved: "#a=3&b=5&c=4&steps=F1D1F2P2D1P2F2P2",
  impossible: "#a=100&b=50&c=99",
  mistake: "#a=3&b=0&c=4",
};
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath, args: OFFLINE.map((it) => `--disable-${it}`) });
});
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
after(() => browser.close());

/** Opens the page with a clock that moves only when a test moves it. */
async function open(hash = "", options = DESKTOP) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.on("pageerror", assert.ifError);
  page.on("request", (request) => assert.match(request.url(), /^(file|data):/));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(pathToFileURL(file).href + hash);
  await started(page);
  return page;
}

const started = (page) => page.getByText("needs JavaScript").waitFor({ state: "detached" });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const status = async (page) => (await page.innerText("#status")).replace(/\s+/g, " ").trim();
const levels = async (page) => (await page.locator("figcaption").allInnerTexts()).join(" ");
const hash = (page) => page.evaluate(() => location.hash);
const disabled = (page) => page.getByRole("button", { disabled: true }).allInnerTexts();

async function click(page, ...names) {
  for (const name of names) await button(page, name).click();
}

async function enter(page, ...texts) {
  for (const [at, name] of ["Pot 1", "Pot 2", "Target"].entries()) {
    await page.getByRole("textbox", { name }).fill(texts[at]);
  }
  return status(page);
}

test("a player strays, undoes, restarts and wins, by keyboard alone", async () => {
  const page = await open();
  const press = async (...names) => {
    for (const name of names) {
      for (let tabs = 0; (await page.evaluate(() => document.activeElement.textContent)) !== name; tabs++) {
        assert(tabs < 20, `Tab never reaches ${name}`);
        await page.keyboard.press("Tab");
      }
      await page.keyboard.press(name.startsWith("Pour") ? "Space" : "Enter");
    }
  };
  assert.equal(await status(page), "6 steps left, 0 taken. Both pots are empty.");
  assert.deepEqual(await disabled(page), ["Undo", "Restart"]);
  await press("Fill 1", "Pour 1 into 2");
  assert.equal(await status(page), "6 steps left, 2 taken. Pour 1 into 2: now 0 and 3.");
  await press("Empty 1");
  assert.equal(await status(page), "6 steps left, 2 taken. Empty 1: no change.");
  await press("Undo");
  assert.equal(await levels(page), "3/3 0/5");
  await press("Fill 2", "Empty 2", "Restart", "Undo");
  assert.equal(await levels(page), "0/3 0/5");
  await press("Fill 2", "Pour 2 into 1", "Hint");
  assert.equal(await status(page), "4 steps left, 2 taken. Hint: empty 1.");
  assert.deepEqual(await page.locator(".hinted").allInnerTexts(), ["Empty 1"]);
  await page.screenshot({ path: `${file}.desktop.png` });
  await press("Empty 1", "Pour 2 into 1", "Fill 2", "Pour 2 into 1", "Empty 2");
  assert.equal(await status(page), "Solved in 6 steps. There is no shorter way.");
  assert.equal(await levels(page), "3/3 4/5");
});

test("following the hints by touch wins from a wrong start", async () => {
  const page = await open("", PHONE);
  await button(page, "Fill 1").tap();
  for (let left = 7; left > 0; left--) {
    await button(page, "Hint").tap();
    assert.match(await status(page), new RegExp(`^${left} steps? left`));
    await page.tap(".hinted");
  }
  assert.equal(await status(page), "Solved in 8 steps. It can be done in 6.");
});

test("watching goes on from here, pauses, yields to the player and stops at the end", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F1");
  const taken = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return Number((await status(page)).match(/(\d+) taken/)[1]);
  };
  await click(page, "Watch");
  assert.equal(await taken(1000), 3);
  await click(page, "Pause");
  assert.equal(await taken(5000), 3);
  await click(page, "Watch", "Undo");
  assert.equal(await taken(5000), 3);
  await click(page, "Watch");
  await page.clock.runFor(20_000);
  assert.match(await status(page), /^Solved in 8 steps/);
  assert.equal(await page.innerText("#watch"), "Watch");
});

test("a reload or a link restores the game, with its steps to undo", async () => {
  const page = await open();
  await enter(page, "7", "11", "6");
  await click(page, "Fill 2", "Pour 2 into 1", "Empty 1");
  assert.equal(await hash(page), "#a=7&b=11&c=6&steps=F2P2D1");
  await page.reload();
  await started(page);
  for (const restored of [await open(await hash(page)), page]) {
    assert.equal(await levels(restored), "0/7 4/11");
    await click(restored, "Undo");
    assert.equal(await levels(restored), "7/7 4/11");
  }
  await page.evaluate(() => (location.hash = "a=2&b=9&c=5&steps=F1"));
  await page.getByText("2/2").waitFor();
});

test("the link catches up after the browser refuses to change it", async () => {
  const page = await open();
  await page.evaluate(() => {
    history.replaceState = () => {
      delete history.replaceState;
      throw new DOMException("too often", "SecurityError");
    };
  });
  await click(page, "Fill 1");
  assert.equal(await hash(page), "");
  await page.clock.runFor(1000);
  assert.equal(await hash(page), "#a=3&b=5&c=4&steps=F1");
});

test("a bad link says what is wrong, stays text, and leaves a way to play", async () => {
  for (const [link, cause] of [
    ["#nonsense", "Pot 1 must be a whole number from 1 to 100."],
    ["#a=3&b=5", "The target must be a whole number from 0 to 100."],
    ["#a=3&b=4294967301&c=4", "Pot 2 must be a whole number from 1 to 100."],
    ["#a=%&b=5&c=4", "Pot 1 must be a whole number from 1 to 100."],
    ["#a=<img src=x>&b=5&c=4", "Pot 1 must be a whole number from 1 to 100."],
    ["#a=3&b=5&c=4&steps=F1<img src=x>", "Its step 2 is none of F1, F2, P1, P2, D1, D2."],
    ["#a=3&b=5&c=4&steps=F1P1F", "Its step 3 is none of F1, F2, P1, P2, D1, D2."],
  ]) {
    const page = await open(link);
    assert.equal(await status(page), `This link is not valid. ${cause}`);
    assert.equal(await page.locator("img").count(), 0);
    assert.match(await enter(page, "3", "5", "2"), /^2 steps left/);
  }
});

test("the fields take any puzzle, and name a mistake", async () => {
  const page = await open();
  for (const bad of ["", "0", "101", "-3", "2.5", "1e1", "<b>", "4294967299"]) {
    assert.equal(await enter(page, "3", bad, "4"), "Pot 2 must be a whole number from 1 to 100.");
    assert(await page.isHidden("#game"));
  }
  assert.match(await enter(page, "100", " 99", "５０"), /^196 steps left/);
  for (const [texts, expected] of [
    [["6", "9", "5"], "Impossible. Every level is a multiple of 3, and 5 is not."],
    [["6", "9", "12"], "Impossible. Neither pot can hold 12 litres."],
    [["3", "5", "0"], "Solved in 0 steps. There is no shorter way."],
  ]) {
    assert.equal(await enter(page, ...texts), expected);
    assert.deepEqual((await disabled(page)).slice(-2), ["Hint", "Watch"]);
  }
});

test("success is green and a problem is red, in light and dark", async () => {
  for (const colorScheme of ["light", "dark"]) {
    for (const [link, isGreen] of [[STATES.solved, true], [STATES.impossible, false]]) {
      const page = await open(link, { colorScheme });
      const colour = await page.locator("#headline").evaluate((it) => getComputedStyle(it).color);
      const [red, green] = colour.match(/\d+/g).map(Number);
      assert((isGreen ? green - red : red - green) > 50, `${colorScheme}, ${link}: ${colour}`);
    }
  }
});

/** The elements that stick out of the window, or whose text does not fit in them. */
function cutOff() {
  const isCut = (it) => {
    const { left, right } = it.getBoundingClientRect();
    const overflows = it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2;
    return left < 0 || right > document.documentElement.clientWidth || overflows;
  };
  const texts = document.querySelectorAll("h1, p, label, input, button, figcaption");
  return [...texts].filter(isCut).map((it) => it.outerHTML);
}

for (const [name, link] of Object.entries(STATES)) {
  test(`${name}: the whole game fits on a small phone`, async () => {
    const page = await open(link, { ...PHONE, colorScheme: name === "solved" ? "dark" : "light" });
    await page.screenshot({ path: `${file}.phone-${name}.png` });
    assert.deepEqual(await page.evaluate(cutOff), []);
    const { y, height } = await page.locator("main").boundingBox();
    assert(y + height <= PHONE.viewport.height, `it ends at ${y + height}`);
  });

  test(`${name}: nothing is cut off at 200% in a 360 px window`, async () => {
    const zoomed = await open(link, { viewport: { width: 180, height: 320 }, deviceScaleFactor: 2 });
    assert.deepEqual(await zoomed.evaluate(cutOff), []);
    const largeText = await open(link, { viewport: { width: 360, height: 640 } });
    await largeText.addStyleTag({ content: ":root { font-size: 200% }" });
    await largeText.screenshot({ path: `${file}.large-${name}.png`, fullPage: true });
    assert.deepEqual(await largeText.evaluate(cutOff), []);
  });
}
