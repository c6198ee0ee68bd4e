// A seeded walk of a player's actions, with the page compared to a model after each. It runs in
// Firefox too. To take other walks, list their seeds: WALK_SEEDS="7 8 9"
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { ACTIONS, visitWithoutLink } = require("./actions.cjs");
const { file, isFirefox, newTab } = require("./browser.cjs");
const { ModelTab, levelsAfter } = require("./model.cjs");
const { serve } = require("./server.cjs");

/** Firefox is slower, so it takes fewer walks. */
const USUAL_SEEDS = isFirefox ? "1" : "1 2 3";
const SEEDS = (process.env.WALK_SEEDS ?? USUAL_SEEDS).split(" ").map(Number);
/** A much longer walk could fill the history, of which a browser keeps 50 entries. */
const ACTIONS_PER_WALK = 80;

/** Returns a function that picks from a list, in an order that depends only on `seed`. */
function seededPicker(seed) {
  let state = seed;
  return (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[Math.floor((state / 2 ** 32) * list.length)];
  };
}

/** Runs in the page. Its `copy` differs for each time that the page was loaded. */
function readPage() {
  const note = document.querySelector("#note").textContent;
  const hasGame = !document.querySelector("#game").hidden;
  const levels = [...document.querySelectorAll("figcaption")].map((it) => parseInt(it.textContent));
  return {
    copy: performance.timeOrigin,
    offer: note.match(/Type (.*) to resume/)?.[1].split(", "),
    screen: {
      puzzle: [...document.querySelectorAll("input")].map((it) => it.value),
      link: location.hash,
      levels: hasGame ? levels : [0, 0],
      canUndo: hasGame && document.querySelector("#undo").ariaDisabled === "false",
      isWatching: hasGame && document.querySelector("#watch").textContent === "Pause",
      news: note.match(/(Undo|\w+ undone).*?\./)?.[0] ?? "",
    },
  };
}

function expectedScreen(model, news = "") {
  const { puzzle, link, game, isWatching } = model;
  return { puzzle, link, levels: levelsAfter(puzzle, game.moves), canUndo: game.undos.length > 0, isWatching, news };
}

const puzzleWithMoves = (model) => (model.game.moves.length > 0 ? model.puzzle : undefined);

/**
 * Checks the page after an action, which began in `puzzleBefore` if that had moves. `lastPlayed` maps
 * each copy of the page to the puzzle that it may offer.
 */
async function check({ page, model, lastPlayed }, { news, isTyping, isLinkInPage }, puzzleBefore) {
  const { copy, offer, screen } = await page.evaluate(readPage);
  assert.deepEqual(screen, expectedScreen(model, news));
  if (isLinkInPage && puzzleBefore) lastPlayed.set(copy, puzzleBefore);
  if (offer) {
    assert.deepEqual(offer, lastPlayed.get(copy), `${offer} is offered, but was not the last game played`);
    assert(model.gameOf(offer).moves.length > 0, `${offer} is offered, but has no moves`);
  }
  if (!isTyping && puzzleWithMoves(model)) lastPlayed.set(copy, model.puzzle);
}

for (const seed of SEEDS) {
  test(`walk ${seed}: Undo does what the page says, and the offer names the last game`, async (context) => {
    const { url } = await serve(context, file);
    const walk = { url, page: await newTab(), model: new ModelTab(), pick: seededPicker(seed), lastPlayed: new Map() };
    const trail = [await visitWithoutLink(walk)];
    try {
      while (trail.length < ACTIONS_PER_WALK) {
        const puzzleBefore = puzzleWithMoves(walk.model);
        const action = walk.pick(ACTIONS);
        const done = await action(walk);
        if (!done) continue;
        trail.push(done);
        walk.model.isWatching = done.isWatching ?? false;
        await check(walk, done, puzzleBefore);
      }
    } catch (error) {
      context.diagnostic(`After ${trail.length} actions: ${trail.map(({ name }) => name).join("; ")}`);
      throw error;
    }
  });
}
