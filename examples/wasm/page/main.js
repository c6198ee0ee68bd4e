// Connects the fields, the buttons and the link to the game.
import { isKept, keepGame, keptGame } from "./kept.js";
import { hasLink, isOwnLink, readLink, writeLink } from "./link.js";
import { FIELDS, readPuzzle } from "./puzzle.js";
import { remember, wayBack } from "./resume.js";
import { $, moveButtons, moveName, showDamagedLink, showGame, showStatus } from "./view.js";
import { isWatching, pause, resetSpeed, watch, watchFaster } from "./watch.js";

/** An Undo that swaps the whole game says so, or it could pass for a sudden win. */
const UNDO_NEWS = {
  restart: "Restart undone: your steps are back.",
  link: "Link undone: your game is back.",
};

const inputs = FIELDS.map(({ id }) => $(`#${id}`));
const fieldTexts = () => inputs.map((input) => input.value);

/** Undefined while a field is wrong. */
let game;

function showInAddress() {
  writeLink(game?.query ?? fieldTexts(), game?.steps ?? []);
}

function showAndSave(news) {
  showGame(game, { news });
  keepGame(game);
  remember(game);
  showInAddress();
}

/** Starts or resumes the puzzle in the fields. Returns what is wrong with them, if anything is. */
function openPuzzle() {
  pause();
  resetSpeed();
  const { query, wrong, mistake } = readPuzzle(fieldTexts());
  FIELDS.forEach((field, at) => (inputs[at].ariaInvalid = wrong.includes(field)));
  game = mistake ? undefined : keptGame(query);
  $("#game").hidden = !game;
  return mistake;
}

function openFields() {
  const mistake = openPuzzle();
  const news = game?.canUndo ? undefined : wayBack(game);
  if (mistake) showStatus("problem", mistake, news);
  else showGame(game, { news });
  showInAddress();
}

/** `isReturn` says that the tab has shown this address before, and has reloaded or left it since. */
function openLink({ isReturn }) {
  const link = readLink();
  inputs.forEach((input, at) => (input.value = link.texts[at]));
  const mistake = openPuzzle();
  if (mistake) return showLinkMistake(mistake);
  // The address that a tab returns to can be older than the game, as when Watch played on.
  const keepsGame = isReturn && isKept(game.query);
  const replacedMoves = hasLink() && !keepsGame && game.follow(link.operations);
  const news = replacedMoves ? "Undo brings your last game back." : wayBack(game);
  showAndSave(news);
  if (link.isDamaged) showDamagedLink(game, news);
}

function showLinkMistake(mistake) {
  if (isOwnLink()) showStatus("problem", mistake, wayBack(game));
  else showStatus("problem", "This link is not valid.", mistake, wayBack(game));
}

function play(operation) {
  if (game.play(operation)) showAndSave();
  else showGame(game, { news: `${moveName(operation)}: no change.` });
}

function playHint() {
  game.play(game.hint);
  if (game.stepsLeft === 0) pause();
  showAndSave();
}

function pauseAndShow() {
  pause();
  showGame(game);
}

function showHint() {
  showGame(game, { news: `Hint: ${moveName(game.hint).toLowerCase()}.`, hinted: game.hint });
}

function undo() {
  const undone = game.undo();
  showAndSave(UNDO_NEWS[undone]);
}

function restart() {
  game.restart();
  resetSpeed();
  showAndSave("Undo brings your steps back.");
}

function onPress(button, action, actionWhileWatching = () => { pause(); action(); }) {
  button.onclick = () => {
    if (button.ariaDisabled === "true") return;
    if (isWatching()) actionWhileWatching();
    else action();
  };
}

moveButtons.forEach((button, operation) => onPress(button, () => play(operation)));
onPress($("#undo"), undo);
onPress($("#restart"), restart);
onPress($("#hint"), showHint, watchFaster);
onPress($("#watch"), () => watch(playHint), pauseAndShow);
$("#puzzle").oninput = openFields;
addEventListener("hashchange", () => {
  // Any typing has ended, so the game that the link leaves is the player's own.
  if (game) remember(game);
  openLink({ isReturn: false });
});
// Chromium runs a page's timers for a moment after it is left, so Watch would play on unseen.
addEventListener("pagehide", pause);
addEventListener("pageshow", (event) => {
  // Back or Forward has woken this page, and the tab may have played on without it.
  if (event.persisted) openLink({ isReturn: true });
});

const [navigation] = performance.getEntriesByType("navigation");
openLink({ isReturn: ["reload", "back_forward"].includes(navigation?.type) });
