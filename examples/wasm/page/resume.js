// Remembers which game the player last played, so that the page can say how to return to it.
import { keptGame } from "./kept.js";

/** The puzzle of that game. Typing never sets it, since it passes through other puzzles on its way. */
let lastQuery;

export function remember(game) {
  if (game.canUndo) lastQuery = game.query;
}

/** How to return to the remembered game, unless it is the one `shown` or has lost its moves. */
export function wayBack(shown) {
  if (!lastQuery || `${lastQuery}` === `${shown?.query}` || !keptGame(lastQuery).canUndo) return undefined;
  return `Type ${lastQuery.join(", ")} to resume your game.`;
}
