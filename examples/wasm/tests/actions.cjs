// What the walk can do. Each action is done both to the `page` and to the `model`.
const assert = require("node:assert/strict");
const { stopClock, wait, waitWhileNavigating } = require("./clock.cjs");
const { goInHistory, refresh, visit } = require("./loading.cjs");
const { bestMoves, levelsAfter, linkTo, usefulMoves } = require("./model.cjs");
const { follow, goWithinPage, litres, press, pressUnrecorded } = require("./player.cjs");

const BUTTONS = { F1: "Fill 1", F2: "Fill 2", P1: "Pour 1 into 2", P2: "Pour 2 into 1", D1: "Empty 1", D2: "Empty 2" };
/** There are few puzzles, so that the walk often meets its own games. */
const LINKED_PUZZLES = [["3", "5", "4"], ["3", "5", "1"]];
const LINKED_MOVES = [[], ["F1"], ["F2"], ["F2", "P2"]];
/** The text to type over each field, in order. Most edits pass through a puzzle, and x is a mistake. */
const EDITS = [
  { c: "4", b: "5" }, { c: "1", b: "5" }, { c: "4", b: "7" }, { c: "1", b: "7" }, { c: "14" }, { c: "x" },
];
/** The walk never presses Faster. */
const WATCH_STEP_MS = 900;

// An action returns nothing if it cannot be done now. Otherwise it returns its `name`, the `news`
// about Undo that the page should give, `isTyping` if it only changed the fields,
// `isLinkInPage` if it opened a link without leaving the page, and `isWatching` if Watch plays on.

async function move({ page, model, pick }, pressButton = press) {
  if (!model.isValid) return undefined;
  const code = pick(usefulMoves(model.puzzle, model.game.moves));
  if (!code) return undefined;
  await pressButton(page, BUTTONS[code]);
  model.game.play(code);
  return { name: BUTTONS[code] };
}

async function undo({ page, model }) {
  if (model.game.undos.length === 0) return undefined;
  await press(page, "Undo");
  return { name: "Undo", news: model.game.undo() };
}

async function restart({ page, model }) {
  if (model.game.moves.length === 0) return undefined;
  await press(page, "Restart");
  return { name: "Restart", news: model.game.restart() };
}

/** The move that Watch made to reach `levels`. It must be one of the best. */
function watchedMove({ puzzle, game: { moves } }, levels) {
  const code = bestMoves(puzzle, moves).find((it) => `${levelsAfter(puzzle, [...moves, it])}` === `${levels}`);
  assert(code, `no best move leads to ${levels}`);
  return code;
}

const hasBestMove = (model) => model.isValid && bestMoves(model.puzzle, model.game.moves).length > 0;

/** Presses Watch, or waits for its next step if it plays already. */
async function watch({ page, model }) {
  if (!hasBestMove(model)) return undefined;
  if (model.isWatching) {
    await wait(page, WATCH_STEP_MS);
  } else {
    await page.evaluate(stopClock);
    await press(page, "Watch");
  }
  model.game.play(watchedMove(model, await litres(page)));
  return { name: "Watch", isWatching: hasBestMove(model) };
}

async function pause({ page, model }) {
  if (!model.isWatching) return undefined;
  await press(page, "Pause");
  return { name: "Pause" };
}

/** Calls `navigate`. If Watch plays, it makes a step before the page learns of that. Returns that move. */
async function navigateInPage({ page, model }, navigate) {
  if (model.isWatching) return watchedMove(model, await waitWhileNavigating(page, WATCH_STEP_MS, navigate));
  await navigate();
  return undefined;
}

async function edit({ page, model, pick }) {
  const texts = pick(EDITS);
  for (const [field, text] of Object.entries(texts)) {
    await page.$eval(`#${field}`, (input) => { input.focus(); input.select(); });
    await page.keyboard.type(text);
  }
  const [a, b, c] = model.puzzle;
  model.puzzle = [a, texts.b ?? b, texts.c ?? c];
  return { name: `type ${JSON.stringify(texts)}`, isTyping: true };
}

async function followLink({ page, model, pick }) {
  const puzzle = pick(LINKED_PUZZLES);
  const moves = pick(LINKED_MOVES);
  const link = linkTo(puzzle, moves);
  if (link === model.link) return undefined;
  const lateMove = await navigateInPage({ page, model }, () => follow(page, link));
  return { name: `follow ${link}`, news: model.follow(puzzle, moves, lateMove), isLinkInPage: true };
}

async function visitLink({ page, model, pick, url }) {
  const puzzle = pick(LINKED_PUZZLES);
  const moves = pick(LINKED_MOVES);
  const link = linkTo(puzzle, moves);
  // The browser loads the page afresh only if the address differs before its hash.
  await visit(page, `${url}?${model.visits}${link}`);
  return { name: `visit ${link}`, news: model.visit(puzzle, moves) };
}

async function visitWithoutLink({ page, model, url }) {
  await visit(page, url);
  return { name: "visit without a link", news: model.visit() };
}

async function reload({ page }) {
  await refresh(page);
  return { name: "reload" };
}

async function go({ page, model }, offset, name) {
  const entry = model.peek(offset);
  if (!entry) return undefined;
  // The page gets no `hashchange` between two entries with the same address.
  if (entry.isSameVisit && entry.link === model.link) return undefined;
  let lateMove;
  if (entry.isSameVisit) lateMove = await navigateInPage({ page, model }, () => goWithinPage(page, offset));
  else await goInHistory(page, offset);
  return { name, news: model.go(offset, lateMove), isLinkInPage: entry.isSameVisit };
}

const back = (walk) => go(walk, -1, "Back");
const forward = (walk) => go(walk, 1, "Forward");

/** Leaves an address that is one move behind the game, as Watch can. */
async function moveWhileLeaving(walk) {
  const moved = await move(walk, pressUnrecorded);
  if (!moved) return undefined;
  const leave = walk.pick([reload, visitLink]);
  const left = await leave(walk);
  return { name: `${moved.name} unrecorded, ${left.name}`, news: left.news };
}

/** An action that is listed more often is done more often. */
const ACTIONS = [
  move, move, move, undo, undo, undo, restart, edit, edit, edit, edit, followLink, followLink,
  visitLink, visitWithoutLink, reload, back, back, back, forward, moveWhileLeaving,
  watch, watch, watch, watch, watch, pause,
];

module.exports = { ACTIONS, visitWithoutLink };
