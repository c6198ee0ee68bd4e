// The page's layout and colours. Screenshots are left beside the page.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { DESKTOP, PHONE, open, screenshot } = require("./browser.cjs");
const { follow, press, texts } = require("./player.cjs");

/** A link for each kind of status, with the widest numbers. */
const STATES = {
  playing: "#a=100&b=99&c=50&steps=F1P1F1",
  solved: "#a=3&b=5&c=4&steps=F1D1F2P2D1P2F2P2",
  impossible: "#a=100&b=50&c=99",
  mistake: "#a=3&b=0&c=4",
  damaged: `#a=100&b=98&c=50&steps=${"F1D1".repeat(50)}F`,
};
const SCREENS = {
  phone: PHONE,
  landscape: { ...PHONE, width: 667, height: 320 },
  "narrow-landscape": { ...PHONE, width: 568, height: 320 },
  desktop: DESKTOP,
};

/** The elements that stick out of the window's sides, or whose text does not fit in them. */
function cutOff() {
  const isCut = (it) => {
    const { left, right } = it.getBoundingClientRect();
    const overflows = it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2;
    return left < 0 || right > document.documentElement.clientWidth || overflows;
  };
  const all = document.querySelectorAll("h1, p, legend, label, input, button, figcaption");
  return [...all].filter(isCut).map((it) => it.outerHTML);
}

const style = (page, selector, property) => page.$eval(selector, (it, name) => getComputedStyle(it)[name], property);
const rgb = (colour) => colour.match(/\d+/g).slice(0, 3).map(Number);

for (const [screen, viewport] of Object.entries(SCREENS)) {
  test(`${screen}: the whole game is in sight, and no status moves a button`, async () => {
    const page = await open("", viewport);
    const places = () => page.$$eval("button", (all) => all.map((it) => [it.offsetLeft, it.offsetTop]));
    const first = await places();
    for (const [state, link] of Object.entries(STATES)) {
      await follow(page, link);
      await screenshot(page, `${screen}-${state}`);
      assert.deepEqual(await page.evaluate(cutOff), [], state);
      const height = await page.evaluate(() => document.documentElement.scrollHeight);
      assert(height <= viewport.height, `${state}: the page is ${height} px high`);
      if (state !== "mistake") assert.deepEqual(await places(), first, state);
    }
    await follow(page, STATES.playing);
    for (const name of ["Watch", "Faster", "Faster", "Pause"]) {
      await press(page, name);
      assert.deepEqual(await page.evaluate(cutOff), [], `after ${name}`);
      assert.deepEqual(await places(), first, `after ${name}`);
    }
    await follow(page, STATES.impossible);
    for (const names of [["Pour 1 into 2"], ["Fill 1", "Restart"], ["Undo"]]) {
      await press(page, ...names);
      assert.deepEqual(await places(), first, `after ${names}`);
    }
    // The longest notes: a problem, then a way back to a game.
    for (const link of [STATES.impossible, STATES.damaged, `${STATES.impossible}.`]) {
      for (const left of ["#a=100&b=100&c=100&steps=F1", "#a=100&b=50&c=99&steps=F2"]) {
        await follow(page, left);
        await follow(page, link);
        assert.deepEqual(await places(), first, `from ${left} to ${link}`);
      }
    }
  });
}

test("nothing is cut off at 200% in a 360 px window", async () => {
  for (const [name, viewport, fontSize] of [
    ["zoomed", { width: 180, height: 320, deviceScaleFactor: 2 }, "100%"],
    ["large", { width: 360, height: 640 }, "200%"],
  ]) {
    const page = await open("", viewport);
    await page.addStyleTag({ content: `:root { font-size: ${fontSize} }` });
    for (const [state, link] of Object.entries(STATES)) {
      await follow(page, link);
      if (name === "large") await screenshot(page, `${name}-${state}`, { fullPage: true });
      assert.deepEqual(await page.evaluate(cutOff), [], `${name}, ${state}`);
    }
  }
});

test("the page says that the numbers are capacities in litres", async () => {
  const page = await open("#a=1&b=5&c=4&steps=F2");
  assert.match((await texts(page, "#puzzle"))[0], /^Capacities and target, in litres/);
  assert.deepEqual(await texts(page, "figcaption"), ["0/1 litre", "5/5 litres"]);
  for (const name of ["Pot 1", "Pot 2", "Target"]) assert(await page.$(`aria/${name}[role="textbox"]`), name);
});

for (const scheme of ["light", "dark"]) {
  test(`${scheme}: success is green and a problem is red`, async () => {
    const page = await open("", PHONE, { "prefers-color-scheme": scheme });
    for (const [state, isGreen] of [["impossible", false], ["solved", true]]) {
      await follow(page, STATES[state]);
      const [red, green] = rgb(await style(page, "#headline", "color"));
      assert((isGreen ? green - red : red - green) > 50, `${state}: red ${red}, green ${green}`);
    }
    await screenshot(page, scheme);
  });

  test(`${scheme}: under forced colours the hinted button is marked and can be read`, async () => {
    const page = await open("", DESKTOP, { "prefers-color-scheme": scheme, "forced-colors": "active" });
    await press(page, "Hint");
    await screenshot(page, `forced-${scheme}`);
    const lightness = async (property) => rgb(await style(page, ".hinted", property)).reduce((a, b) => a + b) / 3;
    const [label, face] = [await lightness("color"), await lightness("backgroundColor")];
    assert(Math.abs(label - face) > 128, `the label's lightness is ${label}, on ${face}`);
    assert.notEqual(await style(page, ".hinted", "border"), await style(page, "#hint", "border"));
  });

  test(`${scheme}: under forced colours a wrong field and a disabled button stand out`, async () => {
    const page = await open("", PHONE, { "prefers-color-scheme": scheme, "forced-colors": "active" });
    // The colour of disabled things is dark red in the light palette, and green in the dark one.
    const textColour = await style(page, "h1", "color");
    assert.equal(await style(page, "#hint", "borderColor"), textColour);
    assert.notEqual(await style(page, "#undo", "borderColor"), textColour);
    await follow(page, STATES.mistake);
    await screenshot(page, `forced-${scheme}-mistake`);
    for (const valid of ["#a", "#c"]) {
      assert.equal(await style(page, valid, "borderColor"), textColour);
      assert.notEqual(await style(page, valid, "borderStyle"), await style(page, "#b", "borderStyle"));
    }
  });
}
