// Remembers which game the player last played, so that the page can say how to return to it.
import { keptGame } from "./kept.js";

/** The puzzle of that game. Typing never sets it, since it passes through other puzzles on its way. */
let lastQuery;

export function remember(game) {
  if (game.steps.length > 0) lastQuery = game.query;
}

/** How to return to the remembered game, unless it is the one `shown` or has lost its moves. */
export function wayBack(shown) {
  if (!lastQuery) return undefined;
  const isShown = `${lastQuery}` === `${shown?.query}`;
  const hasSteps = keptGame(lastQuery).steps.length > 0;
  if (isShown || !hasSteps) return undefined;
  return `Type ${lastQuery.join(", ")} to resume your game.`;
}
