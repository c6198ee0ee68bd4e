// Shows a game: its status, its pots and the state of its buttons.
import { isTopSpeed, isWatching, speed } from "./watch.js";

export const $ = (selector, parent = document) => parent.querySelector(selector);
/** The button of each operation, by its index in the module. */
export const moveButtons = [0, 1, 2, 3, 4, 5].map((operation) => $(`button[value="${operation}"]`));
export const moveName = (operation) => moveButtons[operation].textContent;

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function showStatus(kind, headline, ...notes) {
  $("#status").className = kind;
  $("#headline").textContent = headline;
  $("#note").textContent = notes.filter(Boolean).join(" ");
}

function whyImpossible({ query: [a, b, c], gcd }) {
  if (c > Math.max(a, b)) return `Neither pot can hold ${c} litres.`;
  return `Every level is a multiple of ${gcd}, and ${c} is not.`;
}

/** The status has no room for both the reason for "Impossible" and the count of good steps. */
export function showDamagedLink(game, news) {
  const opened = `Opened as far as it is good: ${counted(game.steps.length, "step")}.`;
  if (game.stepsLeft < 0) showStatus("problem", "Damaged link. Impossible.", whyImpossible(game), news);
  else showStatus("problem", "This link is damaged.", opened, news);
}

/** The status as [kind, headline, ...notes]. `news` replaces any note but the reason for "Impossible". */
function describe(game, news) {
  const { steps, stepsLeft } = game;
  if (stepsLeft < 0) return ["problem", "Impossible.", whyImpossible(game), news];
  if (stepsLeft === 0) {
    const fewest = game.fewestSteps;
    const note = steps.length === fewest ? "There is no shorter way." : `It can be done in ${fewest}.`;
    return ["success", `Solved in ${counted(steps.length, "step")}.`, news ?? note];
  }
  const last = steps.at(-1);
  const note = last ? `${moveName(last.operation)}: now ${last.levels.join(" and ")}.` : "Both pots are empty.";
  const speedNote = isWatching() ? `Speed ${speed()}×.` : undefined;
  return ["", `${counted(stepsLeft, "step")} left, ${steps.length} taken.`, speedNote, news ?? note];
}

function drawPot(figure, { query, levels }, pot) {
  const [a, b, target] = query;
  const [capacity, level] = [query[pot], levels[pot]];
  const percent = (litres, whole) => `${(100 * litres) / whole}%`;
  $(".pot", figure).style.height = percent(capacity, Math.max(a, b));
  $(".water", figure).style.height = percent(level, capacity);
  $(".target", figure).style.bottom = percent(target, capacity);
  $(".target", figure).hidden = target > capacity;
  $("figcaption", figure).textContent = `${level}/${counted(capacity, "litre")}`;
  figure.classList.toggle("success", level === target);
}

/** While Watch plays, it reads "Pause" and Hint reads "Faster". */
function showWatching(game) {
  const hasNoHint = game.stepsLeft <= 0;
  const watchLabel = speed() > 1 ? `Watch ${speed()}×` : "Watch";
  $("#watch").textContent = isWatching() ? "Pause" : watchLabel;
  $("#watch").ariaDisabled = hasNoHint;
  $("#hint").textContent = isWatching() ? "Faster" : "Hint";
  $("#hint").ariaDisabled = isWatching() ? isTopSpeed() : hasNoHint;
  $("#pots").classList.toggle("fast", isWatching() && speed() > 1);
}

export function showGame(game, { news, hinted } = {}) {
  showStatus(...describe(game, news));
  document.querySelectorAll("figure").forEach((figure, pot) => drawPot(figure, game, pot));
  // A truly disabled button would drop the keyboard's focus.
  moveButtons.forEach((button, operation) => {
    button.ariaDisabled = game.stepsLeft === 0;
    button.classList.toggle("hinted", operation === hinted);
  });
  $("#undo").ariaDisabled = !game.canUndo;
  $("#restart").ariaDisabled = game.steps.length === 0;
  showWatching(game);
}
