// Connects the fields, the buttons and the link to the game.
import { Game } from "./game.js";
import { readLink, writeLink } from "./link.js";
import { FIELDS, readPuzzle } from "./puzzle.js";
import { $, moveButtons, moveName, showGame, showStatus } from "./view.js";
import { isWatching, pause, watch, watchFaster } from "./watch.js";

const inputs = FIELDS.map(({ id }) => $(`#${id}`));
const fieldTexts = () => inputs.map((input) => input.value);

/** The attempts at each puzzle that this tab has shown, so that no change of a field loses a move. */
const attemptsByQuery = history.state ?? {};
/** Undefined while a field is wrong. */
let game;
/** The last game with moves that a change of a field put aside. */
let putAside;

function save() {
  writeLink(game?.query ?? fieldTexts(), game?.steps ?? [], attemptsByQuery);
}

function showAndSave(news) {
  showGame(game, { news });
  save();
}

/** Starts or resumes the puzzle in the fields. Returns what is wrong with them, if anything is. */
function openPuzzle() {
  pause();
  const { query, wrong, mistake } = readPuzzle(fieldTexts());
  FIELDS.forEach((field, at) => (inputs[at].ariaInvalid = wrong.includes(field)));
  game = mistake ? undefined : new Game(query, (attemptsByQuery[query] ??= [[]]));
  $("#game").hidden = !game;
  return mistake;
}

function openFields() {
  if (game?.canUndo) putAside = game;
  const mistake = openPuzzle();
  const news = putAside?.canUndo && !game?.canUndo ? `Your game of ${putAside.query.join(", ")} is kept.` : undefined;
  if (mistake) showStatus("problem", mistake, news);
  else showGame(game, { news });
  save();
}

function openLink() {
  const link = readLink();
  inputs.forEach((input, at) => (input.value = link.texts[at]));
  const mistake = openPuzzle() ?? link.mistake;
  if (game) {
    game.replay(link.operations);
    showGame(game);
  }
  if (!mistake) return save();
  // Only a link that this page wrote has a state: its mistake was typed in a field.
  if (history.state) showStatus("problem", mistake);
  else showStatus("problem", "This link is not valid.", mistake);
}

function play(operation) {
  if (game.play(operation)) showAndSave();
  else showGame(game, { news: `${moveName(operation)}: no change.` });
}

function playHint() {
  play(game.hint);
  if (game.stepsLeft === 0) pause();
}

function showHint() {
  showGame(game, { news: `Hint: ${moveName(game.hint).toLowerCase()}.`, hinted: game.hint });
}

function undo() {
  game.undo();
  showAndSave();
}

function restart() {
  game.restart();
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
onPress($("#watch"), () => watch(playHint), pause);
$("#puzzle").oninput = openFields;
addEventListener("hashchange", openLink);
openLink();
