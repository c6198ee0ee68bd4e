// What a tab should show after each thing that a player does. It shares no code with the page.
// A puzzle is the text of its fields, like ["3", "5", "4"]. A move is a link's code, like "F2".
const MOVES = ["F1", "F2", "P1", "P2", "D1", "D2"];
const FIRST_PUZZLE = ["3", "5", "4"];

function levelsAfter(puzzle, moves) {
  const capacities = puzzle.slice(0, 2).map(Number);
  const levels = [0, 0];
  for (const [verb, number] of moves) {
    const pot = number - 1;
    const other = 1 - pot;
    if (verb === "F") levels[pot] = capacities[pot];
    if (verb === "D") levels[pot] = 0;
    if (verb === "P") {
      const poured = Math.min(levels[pot], capacities[other] - levels[other]);
      levels[pot] -= poured;
      levels[other] += poured;
    }
  }
  return levels;
}

/** The moves that would count after `moves`. */
function usefulMoves(puzzle, moves) {
  const levels = levelsAfter(puzzle, moves);
  const isWon = levels.includes(Number(puzzle[2]));
  if (isWon) return [];
  return MOVES.filter((move) => `${levelsAfter(puzzle, [...moves, move])}` !== `${levels}`);
}

/** The moves that begin a shortest win after `moves`, by a breadth-first search. */
function bestMoves(puzzle, moves) {
  const seen = new Set();
  const isWon = (game) => levelsAfter(puzzle, game).includes(Number(puzzle[2]));
  // Each first move has its own search, so that every one of the best is found.
  const keyOf = (game) => `${game[moves.length]} ${levelsAfter(puzzle, game)}`;
  let games = [moves];
  while (games.length > 0) {
    const longer = games.flatMap((game) => usefulMoves(puzzle, game).map((move) => [...game, move]));
    const won = longer.filter(isWon);
    if (won.length > 0) return won.map((game) => game[moves.length]);
    games = longer.filter((game) => !seen.has(keyOf(game)));
    for (const game of games) seen.add(keyOf(game));
  }
  return [];
}

function linkTo([a, b, c], moves) {
  const steps = moves.length > 0 ? `&steps=${moves.join("")}` : "";
  return `#a=${a}&b=${b}&c=${c}${steps}`;
}

/** One puzzle's moves. Each method returns what the page should then say about Undo, if anything. */
class ModelGame {
  moves = [];
  /** What each Undo will show and say, as { moves, news }, with the next one last. */
  undos = [];

  play(move) {
    this.undos.push({ moves: this.moves });
    this.moves = [...this.moves, move];
  }

  restart() {
    this.undos.push({ moves: this.moves, news: "Restart undone: your steps are back." });
    this.moves = [];
    return "Undo brings your steps back.";
  }

  follow(moves) {
    if (this.moves.length === 0 && this.undos.length > 0) this.undo();
    if (`${moves}` === `${this.moves}`) return undefined;
    if (this.moves.length === 0) {
      for (const move of moves) this.play(move);
      return undefined;
    }
    this.undos.push({ moves: this.moves, news: "Link undone: your game is back." });
    this.moves = moves;
    return "Undo brings your last game back.";
  }

  undo() {
    const { moves, news } = this.undos.pop();
    this.moves = moves;
    return news;
  }
}

/** A tab's games and its history. */
class ModelTab {
  #games = new Map();
  /** Each is { puzzle, moves, visit }. Entries of one `visit` differ only in their links. */
  #entries = [];
  #at = -1;
  visits = 0;
  puzzle;
  isWatching = false;

  get isValid() { return this.puzzle.every((text) => /^\d+$/.test(text)); }
  get game() { return this.gameOf(this.puzzle); }
  get link() { return linkTo(this.puzzle, this.game.moves); }

  gameOf(puzzle) {
    const key = `${puzzle}`;
    if (!this.#games.has(key)) this.#games.set(key, new ModelGame());
    return this.#games.get(key);
  }

  /** Loads the page afresh. Without `moves`, its address has no link. */
  visit(puzzle = FIRST_PUZZLE, moves = undefined) {
    this.visits++;
    this.#addEntry(this.visits);
    this.puzzle = puzzle;
    return moves && this.game.follow(moves);
  }

  /** Opens a link in the page that is shown. Watch's `lateMove` is in the game that it leaves, but in no address. */
  follow(puzzle, moves, lateMove) {
    this.#addEntry(this.#entries[this.#at].visit);
    if (lateMove) this.game.play(lateMove);
    this.puzzle = puzzle;
    return this.game.follow(moves);
  }

  /** Where Back (-1) or Forward (1) leads, as { link, isSameVisit }, if it leads anywhere. */
  peek(offset) {
    const entry = this.#entries[this.#at + offset];
    if (!entry) return undefined;
    const isSameVisit = entry.visit === this.#entries[this.#at].visit;
    return { link: linkTo(entry.puzzle, entry.moves), isSameVisit };
  }

  /** Within a visit, an entry opens like any link. From another visit, the game stays as it is. */
  go(offset, lateMove) {
    const { isSameVisit } = this.peek(offset);
    this.#leaveEntry();
    if (lateMove) this.game.play(lateMove);
    this.#at += offset;
    const { puzzle, moves } = this.#entries[this.#at];
    this.puzzle = puzzle;
    return isSameVisit ? this.game.follow(moves) : undefined;
  }

  #leaveEntry() {
    const entry = this.#entries[this.#at];
    entry.puzzle = this.puzzle;
    entry.moves = this.game.moves;
  }

  #addEntry(visit) {
    if (this.#at >= 0) this.#leaveEntry();
    this.#at++;
    this.#entries.length = this.#at;
    this.#entries.push({ visit });
  }
}

module.exports = { ModelTab, bestMoves, levelsAfter, linkTo, usefulMoves };
