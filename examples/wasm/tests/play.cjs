// Playing the game: its buttons and its fields.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, open, screenshot } = require("./browser.cjs");
const { wait } = require("./clock.cjs");
const { enter, levels, press, status, texts } = require("./player.cjs");

const disabled = (page) => texts(page, "button[aria-disabled=true]");

async function takenAfter(page, milliseconds) {
  await wait(page, milliseconds);
  return Number((await status(page)).match(/(\d+) taken/)[1]);
}

test("a player strays, undoes, restarts and wins, by keyboard alone", async () => {
  const page = await open();
  const key = async (...names) => {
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
  await key("Fill 1", "Pour 1 into 2");
  assert.equal(await status(page), "6 steps left, 2 taken. Pour 1 into 2: now 0 and 3.");
  await key("Empty 1");
  assert.equal(await status(page), "6 steps left, 2 taken. Empty 1: no change.");
  await key("Undo");
  assert.equal(await levels(page), "3/3 0/5");
  await key("Fill 2", "Empty 2", "Restart");
  assert.equal(await levels(page), "0/3 0/5");
  await key("Fill 2", "Pour 2 into 1", "Hint");
  assert.equal(await status(page), "4 steps left, 2 taken. Hint: empty 1.");
  assert.deepEqual(await texts(page, ".hinted"), ["Empty 1"]);
  await screenshot(page, "desktop");
  await key("Empty 1", "Pour 2 into 1", "Fill 2", "Pour 2 into 1", "Empty 2");
  assert.equal(await status(page), "Solved in 6 steps. There is no shorter way.");
  assert.equal(await levels(page), "3/3 4/5");
});

test("following the hints by touch wins from a wrong start", async () => {
  const page = await open("", PHONE);
  await press(page, "Fill 1");
  for (let left = 7; left > 0; left--) {
    await press(page, "Hint");
    assert.match(await status(page), new RegExp(`^${left} steps? left`));
    await press(page, ...(await texts(page, ".hinted")));
  }
  assert.equal(await status(page), "Solved in 8 steps. It can be done in 6.");
});

test("Undo takes back each Restart, even after later moves", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  await press(page, "Restart", "Undo");
  assert.equal(await levels(page), "3/3 2/5");
  await press(page, "Restart");
  assert.equal(await status(page), "6 steps left, 0 taken. Undo brings your steps back.");
  await press(page, "Fill 1", "Restart", "Restart", "Undo");
  assert.equal(await levels(page), "3/3 0/5");
  await press(page, "Undo", "Undo");
  assert.equal(await levels(page), "3/3 2/5");
  await press(page, "Undo", "Undo", "Undo");
  assert.equal(await status(page), "6 steps left, 0 taken. Both pots are empty.");
  assert.deepEqual(await disabled(page), ["Undo", "Restart"]);
});

test("Undo says when it takes back a Restart, and only then", async () => {
  for (const [link, before] of [
    ["#a=3&b=5&c=4&steps=F2P2D1P2F2P2", "Solved in 6 steps."],
    ["#a=3&b=5&c=4&steps=F2P2", "4 steps left, 2 taken."],
    ["#a=6&b=9&c=5&steps=F2P2", "Impossible. Every level is a multiple of 3, and 5 is not."],
  ]) {
    const page = await open(link);
    await press(page, "Restart", "Fill 1", "Undo");
    assert.doesNotMatch(await status(page), /undone/);
    await press(page, "Undo");
    assert.equal(await status(page), `${before} Restart undone: your steps are back.`);
    await press(page, "Undo");
    assert.doesNotMatch(await status(page), /undone/);
  }
});

test("a stray key in a field loses no move", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  const before = await status(page);
  await page.focus("#c");
  await page.keyboard.press("End");
  for (const [key, expected] of [
    [" ", before],
    ["x", "The target must be a whole number from 0 to 100. Type 3, 5, 4 to resume your game."],
    ["0", "Impossible. Neither pot can hold 40 litres. Type 3, 5, 4 to resume your game."],
  ]) {
    await page.keyboard.type(key);
    assert.equal(await status(page), expected);
    await page.keyboard.press("Backspace");
    assert.equal(await status(page), before);
  }
  await press(page, "Undo", "Undo");
  assert.doesNotMatch(await enter(page, "3", "5", "1"), /resume/);
});

test("the way back names the game last played, never one that editing passed through", async () => {
  const page = await open("#a=3&b=5&c=1&steps=F1");
  const typeOver = async (field, text) => {
    await page.$eval(field, (input) => { input.focus(); input.select(); });
    await page.keyboard.type(text);
  };
  const offered = async () => (await status(page)).match(/Type (.*) to resume/)?.[1];
  await typeOver("#c", "4");
  await press(page, "Fill 2");
  await typeOver("#c", "14");
  assert.equal(await offered(), "3, 5, 4");
  await page.keyboard.press("Backspace");
  assert.equal(await levels(page), "3/3 0/5");
  await page.keyboard.press("Backspace");
  assert.equal(await offered(), "3, 5, 4");
  // From 3, 5, 4 to 3, 7, 1, with the target first.
  await typeOver("#c", "1");
  await typeOver("#b", "7");
  assert.equal(await offered(), "3, 5, 4");
});

test("the page does not offer to resume empty pots", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  await press(page, "Restart");
  assert.equal(await enter(page, "3", "5", "1"), "4 steps left, 0 taken. Both pots are empty.");
});

test("each puzzle keeps its own moves", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  assert.match(await enter(page, "7", "11", "6"), / 0 taken/);
  await press(page, "Fill 1");
  await enter(page, "3", "5", "4");
  assert.equal(await levels(page), "3/3 2/5");
  await enter(page, "7", "11", "6");
  assert.equal(await levels(page), "7/7 0/11");
});

test("a move that changes nothing leaves the reason for Impossible", async () => {
  const page = await open("#a=6&b=9&c=5");
  await press(page, "Empty 1");
  assert.equal(await status(page), "Impossible. Every level is a multiple of 3, and 5 is not. Empty 1: no change.");
});

test("watching goes on from here, pauses, yields to the player and stops at the end", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F1");
  await press(page, "Watch");
  assert.equal(await takenAfter(page, 1000), 3);
  await press(page, "Pause");
  assert.equal(await takenAfter(page, 5000), 3);
  await press(page, "Watch", "Undo");
  assert.equal(await takenAfter(page, 5000), 3);
  await press(page, "Watch");
  await enter(page, "3", "5", "1");
  assert.equal(await takenAfter(page, 5000), 0);
  await enter(page, "3", "5", "4");
  await press(page, "Watch");
  await wait(page, 20_000);
  assert.match(await status(page), /^Solved in 8 steps/);
  assert.deepEqual(await texts(page, "#hint, #watch"), ["Hint", "Watch"]);
});

test("Faster shows each speed, is disabled at the top one, and plays the longest game in 12 seconds", async () => {
  const page = await open("#a=100&b=99&c=50");
  for (const [button, speed, taken, disabledNow] of [
    ["Watch", 1, 2, []],
    ["Faster", 4, 7, []],
    ["Faster", 15, 24, ["Faster"]],
    ["Faster", 15, 41, ["Faster"]],
  ]) {
    await press(page, button);
    assert.match(await status(page), new RegExp(`Speed ${speed}×`));
    assert.deepEqual(await disabled(page), disabledNow);
    assert.equal(await takenAfter(page, 1000), taken);
  }
  await press(page, "Restart", "Watch", "Faster", "Faster");
  await wait(page, 12_000);
  assert.equal(await status(page), "Solved in 196 steps. There is no shorter way.");
});

test("the speed outlasts any pause, until Restart or another puzzle", async () => {
  const page = await open("#a=100&b=99&c=50");
  await press(page, "Watch", "Faster", "Faster");
  for (const stop of ["Pause", "Undo", "Empty 1"]) {
    await press(page, stop);
    assert.deepEqual(await disabled(page), []);
    assert.doesNotMatch(await status(page), /Speed/);
    await press(page, "Watch 15×");
    const taken = await takenAfter(page, 0);
    assert.equal(await takenAfter(page, 600), taken + 10);
  }
  for (const startAfresh of [() => press(page, "Restart"), () => enter(page, "100", "99", "49")]) {
    await startAfresh();
    await press(page, "Watch");
    assert.equal(await takenAfter(page, 1000), 2);
    await press(page, "Faster");
  }
});

test("the fields take any puzzle, and name a mistake", async () => {
  const page = await open();
  for (const bad of ["", "0", "101", "-3", "2.5", "1e1", "<b>", "4294967299"]) {
    assert.equal(await enter(page, "3", bad, "4"), "Pot 2 must be a whole number from 1 to 100.");
    assert.equal(await page.$eval("#game", (it) => it.offsetHeight), 0);
  }
  assert.match(await enter(page, "100", " 99", "５０"), /^196 steps left/);
  for (const [puzzle, expected] of [
    [["6", "9", "5"], "Impossible. Every level is a multiple of 3, and 5 is not."],
    [["6", "9", "12"], "Impossible. Neither pot can hold 12 litres."],
    [["3", "5", "0"], "Solved in 0 steps. There is no shorter way."],
  ]) {
    assert.equal(await enter(page, ...puzzle), expected);
    assert.deepEqual((await disabled(page)).slice(-2), ["Hint", "Watch"]);
  }
});
