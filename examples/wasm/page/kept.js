// The games that this tab has shown. They live in `history.state`, so they outlast a reload.
import { Game } from "./game.js";

/** Each puzzle's attempts, by "a,b,c". */
const attemptsByQuery = history.state?.attemptsByQuery ?? fromBareSteps(history.state ?? {});

/** A tab may hold a state with no wrapper, in which an attempt is only its list of steps. */
function fromBareSteps(state) {
  const toAttempts = (stepLists) => stepLists.map((steps) => ({ steps }));
  return Object.fromEntries(Object.entries(state).map(([query, stepLists]) => [query, toAttempts(stepLists)]));
}

/** The puzzle's game as it was left, or a new one. */
export function keptGame(query) {
  const game = new Game(query, attemptsByQuery[query]);
  attemptsByQuery[query] = game.attempts;
  return game;
}

/** The next `history.state`. `isBadLink` marks an address that the page left as it came. */
export const stateToKeep = ({ isBadLink = false } = {}) => ({ attemptsByQuery, isBadLink });

/** Whether the page wrote the address, in which case any mistake in it was typed in a field. */
export const isOwnLink = () => Boolean(history.state) && !history.state.isBadLink;
