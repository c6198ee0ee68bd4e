// The games that this tab has shown. They live in `sessionStorage`, so they outlast a reload.
// `history.state` would not do: Chromium drops it if a move changes the address during a reload.
import { Game } from "./game.js";

const STORAGE_KEY = "pots-games";

/** Each puzzle's attempts, by "a,b,c". */
const attemptsByQuery = storedGames() ?? {};

function storedGames() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    // The browser blocks site data.
    return null;
  }
}

/** The puzzle's game as it was left, or a new one. */
export function keptGame(query) {
  const game = new Game(query, attemptsByQuery[query]);
  attemptsByQuery[query] = game.attempts;
  return game;
}

export function storeGames() {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(attemptsByQuery));
  } catch {
    // Play goes on, and the link still holds the game on the screen.
  }
}
