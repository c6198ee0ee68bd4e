// The games that this tab has shown. They live in `sessionStorage`, so they outlast a reload.
// `history.state` would not do: Chromium drops it if a move changes the address during a reload.
//
// Back can wake an earlier copy of the page, with its old variables. So a game is read each time
// it is opened, and is written without touching any other.
import { Game } from "./game.js";

const keyOf = (query) => `pots-game ${query}`;

/** What the browser refused to store, as when it blocks site data. It lasts until a reload. */
const unstored = new Map();

// Firefox wakes a cached page with its old `sessionStorage` too, which even a reload does not
// refresh. It does not cache a page that listens for `unload`.
if (navigator.userAgent.includes("Firefox")) window.onunload = () => {};

function read(key) {
  try {
    return sessionStorage.getItem(key) ?? unstored.get(key);
  } catch {
    return unstored.get(key);
  }
}

export const isKept = (query) => read(keyOf(query)) !== undefined;

/** The puzzle's game as it was left, or a new one. */
export function keptGame(query) {
  const attempts = read(keyOf(query));
  return new Game(query, attempts && JSON.parse(attempts));
}

export function keepGame(game) {
  const [key, attempts] = [keyOf(game.query), JSON.stringify(game.attempts)];
  try {
    // If the storage is full, an older game must not stay there and pass for this one.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, attempts);
  } catch {
    unstored.set(key, attempts);
  }
}
