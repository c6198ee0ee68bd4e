// Links and reloads. These run in Firefox too.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { open, reload } = require("./browser.cjs");
const { wait, waitWhileNavigating } = require("./clock.cjs");
const { enter, fields, follow, goWithinPage, hash, levels, press, status } = require("./player.cjs");

test("a reload or a link restores the game, with its steps to undo", async () => {
  const page = await open();
  await enter(page, "7", "11", "6");
  await press(page, "Fill 2", "Pour 2 into 1", "Empty 1");
  const link = await hash(page);
  assert.equal(link, "#a=7&b=11&c=6&steps=F2P2D1");
  const isRestored = async (tab) => {
    assert.equal(await levels(tab), "0/7 4/11");
    await press(tab, "Undo");
    assert.equal(await levels(tab), "7/7 4/11");
  };
  await reload(page);
  await isRestored(page);
  await follow(page, "#a=2&b=9&c=5&steps=F1");
  assert.equal(await levels(page), "2/2 0/9");
  await follow(page, link);
  await isRestored(page);
  await isRestored(await open(link));
});

test("a reload keeps a mistake as it was typed", async () => {
  const page = await open();
  for (const target of ["150", "4.", "<b>&#%"]) {
    await enter(page, "3", "5", target);
    await reload(page);
    assert.deepEqual(await fields(page), ["3", "5", target]);
    assert.equal(await status(page), "The target must be a whole number from 0 to 100.");
  }
});

test("a reload keeps the moves that Restart, a field or a link put aside", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  await press(page, "Restart");
  assert.equal(await hash(page), "#a=3&b=5&c=4");
  await reload(page);
  await press(page, "Undo");
  assert.equal(await levels(page), "3/3 2/5");
  for (const leave of [() => enter(page, "3", "5", "4x"), () => follow(page, "#a=3&b=5&c=1")]) {
    await leave();
    await reload(page);
    await enter(page, "3", "5", "4");
    assert.equal(await hash(page), "#a=3&b=5&c=4&steps=F2P2");
  }
});

test("a move made while the page reloads, as by Watch, loses no game", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  await enter(page, "7", "11", "6");
  await page.evaluate(() => addEventListener("beforeunload", () => document.querySelector("#watch").click()));
  await reload(page);
  await enter(page, "3", "5", "4");
  assert.equal(await levels(page), "3/3 2/5");
});

test("the game can be played in a browser that refuses to store it", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2");
  await page.evaluateOnNewDocument(() => {
    const refuse = () => { throw new DOMException("site data is blocked", "SecurityError"); };
    Object.defineProperty(window, "sessionStorage", { get: refuse });
  });
  await reload(page);
  await assert.rejects(page.evaluate(() => sessionStorage.length), /site data is blocked/);
  await press(page, "Pour 2 into 1");
  await enter(page, "7", "11", "6");
  await enter(page, "3", "5", "4");
  assert.equal(await hash(page), "#a=3&b=5&c=4&steps=F2P2");
});

test("a reload keeps the moves that a full storage refused", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
  });
  await press(page, "Pour 2 into 1");
  await reload(page);
  assert.equal(await levels(page), "3/3 2/5");
});

test("one Undo brings back the game that a link replaced, even after a move and a reload", async () => {
  const own = "#a=3&b=5&c=4&steps=F2P2";
  const page = await open(own);
  for (const link of ["#a=3&b=5&c=4", "#a=3&b=5&c=4&steps=F1P1F1", `${own}D1P2`]) {
    await enter(page, "3", "5", "1");
    await follow(page, link);
    assert.match(await status(page), /taken\. Undo brings your last game back\.$/);
    await press(page, "Fill 2");
    await reload(page);
    await press(page, "Undo");
    assert.equal(await hash(page), link);
    await press(page, "Undo");
    assert.equal(await status(page), "4 steps left, 2 taken. Link undone: your game is back.");
    assert.equal(await hash(page), own);
  }
});

test("Undo after a link brings back a game with moves, never empty pots", async () => {
  const own = "#a=3&b=5&c=4&steps=F2P2";
  const page = await open(own);
  for (const emptyThePots of [() => press(page, "Restart"), () => follow(page, "#a=3&b=5&c=4")]) {
    await emptyThePots();
    await follow(page, "#a=3&b=5&c=4&steps=F1");
    assert.match(await status(page), /Undo brings your last game back\.$/);
    await press(page, "Undo");
    assert.equal(await hash(page), own);
  }
});

test("a link to the game that was put aside leaves only its steps to undo", async () => {
  const own = "#a=3&b=5&c=4&steps=F2P2";
  const page = await open(own);
  await follow(page, "#a=3&b=5&c=4");
  await follow(page, own);
  assert.equal(await status(page), "4 steps left, 2 taken. Pour 2 into 1: now 3 and 2.");
  await press(page, "Undo");
  assert.equal(await levels(page), "0/3 5/5");
});

test("a link that leaves the puzzle says how to return, which works after a reload", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2");
  for (const [link, expected] of [
    ["#a=3&b=5&c=1&steps=F1", "3 steps left, 1 taken."],
    ["#a=3&b=5", "This link is not valid. The target must be a whole number from 0 to 100."],
  ]) {
    await follow(page, link);
    assert.equal(await status(page), `${expected} Type 3, 5, 4 to resume your game.`);
    await reload(page);
    assert.equal(await hash(page), link);
    assert((await status(page)).startsWith(expected));
    await enter(page, "3", "5", "4");
    assert.equal(await levels(page), "3/3 2/5");
  }
});

test("a link counts no move that changes nothing", async () => {
  const page = await open("#a=3&b=5&c=4&steps=D1D1F2F2");
  assert.equal(await status(page), "5 steps left, 1 taken. Fill 2: now 0 and 5.");
  assert.equal(await hash(page), "#a=3&b=5&c=4&steps=F2");
});

test("a link counts no move after the win", async () => {
  const page = await open("#a=3&b=5&c=4&steps=F2P2D1P2F2P2D2F2");
  assert.equal(await status(page), "Solved in 6 steps. There is no shorter way.");
  assert.equal(await levels(page), "3/3 4/5");
});

test("the link catches up after the browser refuses to change it, unless another is opened", async () => {
  const page = await open();
  const refuseOnce = () => {
    history.replaceState = () => {
      delete history.replaceState;
      throw new DOMException("too often", "SecurityError");
    };
  };
  await page.evaluate(refuseOnce);
  await press(page, "Fill 1");
  assert.equal(await hash(page), "#a=3&b=5&c=4");
  await wait(page, 1000);
  assert.equal(await hash(page), "#a=3&b=5&c=4&steps=F1");
  await page.evaluate(refuseOnce);
  await press(page, "Fill 2");
  await follow(page, "#a=2&b=9&c=5");
  await wait(page, 1000);
  assert.equal(await hash(page), "#a=2&b=9&c=5");
});

for (const [way, navigate] of Object.entries({
  "a link": (page, link) => follow(page, link),
  Back: (page) => goWithinPage(page, -1),
})) {
  const wanted = "#a=3&b=5&c=4&steps=F2";

  test(`${way} is not lost to a step that Watch makes just then`, async () => {
    const page = await open(wanted);
    await follow(page, "#a=100&b=99&c=50");
    await press(page, "Watch", "Faster", "Faster");
    assert.equal(await levels(page), "99/100 99/99");
    const lateLevels = await waitWhileNavigating(page, 60, () => navigate(page, wanted));
    assert.deepEqual(lateLevels, [100, 98]);
    await wait(page, 2000);
    assert.equal(await hash(page), wanted);
    assert.equal(await levels(page), "0/3 5/5");
    await enter(page, "100", "99", "50");
    assert.equal(await levels(page), "100/100 98/99");
  });

  test(`${way} is not lost to an address that is written late`, async () => {
    const page = await open(wanted);
    await follow(page, "#a=2&b=9&c=5");
    await page.evaluate(() => (history.replaceState = () => delete history.replaceState));
    await press(page, "Fill 1");
    assert.deepEqual(await waitWhileNavigating(page, 1000, () => navigate(page, wanted)), [2, 0]);
    await wait(page, 2000);
    assert.equal(await hash(page), wanted);
    assert.equal(await levels(page), "0/3 5/5");
  });
}

test("a bad link says what is wrong, stays text, and leaves a way to play", async () => {
  const page = await open("#nonsense");
  assert.equal(await status(page), "This link is not valid. Pot 1 must be a whole number from 1 to 100.");
  assert.match(await enter(page, "3", "5", "2"), /^2 steps left/);
  for (const [link, cause] of [
    ["#a=3&b=5", "The target must be a whole number from 0 to 100."],
    ["#a=3&b=4294967301&c=4", "Pot 2 must be a whole number from 1 to 100."],
    ["#a=%&b=5&c=4", "Pot 1 must be a whole number from 1 to 100."],
    ["#a=<img src=x>&b=5&c=4", "Pot 1 must be a whole number from 1 to 100."],
    ["#a=3&b=5&c=4.5", "The target must be a whole number from 0 to 100."],
    ["#a=3.&b=5&c=4", "Pot 1 must be a whole number from 1 to 100."],
    ["#&", "Pot 1 must be a whole number from 1 to 100."],
    ["#a=3&b=5&c=", "The target must be a whole number from 0 to 100."],
  ]) {
    await follow(page, link);
    assert.equal(await status(page), `This link is not valid. ${cause}`);
    assert.equal(await page.$("img"), null);
  }
  await enter(page, "3", "5", "4");
  await press(page, "Fill 2");
  assert.equal(await hash(page), "#a=3&b=5&c=4&steps=F2");
});

test("a link that is cut off or ends in punctuation keeps its good part, with a warning", async () => {
  const puzzle = "#a=3&b=5&c=4";
  const warning = "This link is damaged. Opened as far as it is good:";
  const page = await open();
  for (const end of [".", ").", "%3E", "…", "&", "&ste", "&steps=", "&steps=F", "&steps=."]) {
    await follow(page, puzzle + end);
    assert.equal(await status(page), `${warning} 0 steps.`, end);
    assert.equal(await hash(page), puzzle, end);
  }
  for (const end of ["D", ".", "),", "D...", "%", "。", "X1F2", "<img src=x>"]) {
    await follow(page, `${puzzle}&steps=F2P2${end}`);
    assert.equal(await status(page), `${warning} 2 steps.`, end);
    assert.equal(await levels(page), "3/3 2/5", end);
    assert.equal(await hash(page), `${puzzle}&steps=F2P2`, end);
    assert.equal(await page.$("img"), null);
  }
  await follow(page, `${puzzle}&steps=F1P`);
  assert.equal(await status(page), `${warning} 1 step. Undo brings your last game back.`);
  assert.equal(await status(await open(`${puzzle}&steps=F2P2.`)), `${warning} 2 steps.`);
});

test("a damaged link still says why its puzzle is impossible", async () => {
  const page = await open("#a=6&b=9&c=5&steps=F2P");
  assert.equal(await status(page), "Damaged link. Impossible. Every level is a multiple of 3, and 5 is not.");
  assert.equal(await levels(page), "0/6 9/9");
});
