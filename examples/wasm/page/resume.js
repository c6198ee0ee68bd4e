// Remembers which game the player was at, so that the page can say how to return to it.
import { keptGame } from "./kept.js";

/** The puzzle of the last game with moves that the player was at. */
let lastQuery;
let lastEditErased = false;

export function remember(game) {
  if (game?.canUndo) lastQuery = game.query;
}

/**
 * Remembers the game that an edit leaves, unless its number was only part of another: a target of 1
 * shows both while 14 is typed and while it is erased. `texts` are the fields after the edit.
 */
export function rememberBeforeEdit(game, texts, { inputType }) {
  const typesOn = game?.query.every((number, at) => texts[at].trim().startsWith(number));
  if (!typesOn && !lastEditErased) remember(game);
  lastEditErased = inputType?.startsWith("delete");
}

/** How to return to the remembered game, unless it is the one `shown` or has lost its moves. */
export function wayBack(shown) {
  if (!lastQuery || `${lastQuery}` === `${shown?.query}` || !keptGame(lastQuery).canUndo) return undefined;
  return `Type ${lastQuery.join(", ")} to resume your game.`;
}
