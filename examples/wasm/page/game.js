// A game and the moves made in it. Every rule and every answer comes from the module.
const bytes = Uint8Array.from(atob("MODULE_IN_BASE64"), (char) => char.charCodeAt(0));
const pots = (await WebAssembly.instantiate(bytes)).instance.exports;

export class Game {
  /**
   * `query` is [a, b, c]. `attempts` has one entry for each start from empty pots, with the present
   * one last. Only that one can have no steps.
   *
   * An attempt has `steps`, each { operation, levels }. If a link began it in place of another,
   * `linkSteps` is how many of them came with the link.
   */
  constructor(query, attempts = [{ steps: [] }]) {
    this.query = query;
    this.attempts = attempts;
  }

  get steps() { return this.attempts.at(-1).steps; }
  get levels() { return this.steps.at(-1)?.levels ?? [0, 0]; }
  get canUndo() { return this.steps.length > 0 || this.attempts.length > 1; }
  /** Negative if the target is impossible. */
  get stepsLeft() { return pots.steps_left(...this.query, ...this.levels); }
  get fewestSteps() { return pots.steps(...this.query); }
  get hint() { return pots.hint(...this.query, ...this.levels); }
  get gcd() { return pots.gcd(this.query[0], this.query[1]); }

  /** Returns whether the move counts. It does not if it changes nothing or comes after the win. */
  play(operation) {
    const packed = pots.apply(this.query[0], this.query[1], ...this.levels, operation);
    const levels = [(packed >> 8) & 255, packed >> 16];
    const counts = this.stepsLeft !== 0 && levels.some((litres, pot) => litres !== this.levels[pot]);
    if (counts) this.steps.push({ operation, levels });
    return counts;
  }

  /** Goes to where a link's operations lead. Returns whether that put moves aside for Undo. */
  follow(operations) {
    const linked = new Game(this.query);
    for (const operation of operations) linked.play(operation);
    const { steps } = linked;
    // Empty pots are not worth bringing back, so the link takes their place.
    if (this.steps.length === 0) this.attempts.pop();
    if (this.attempts.length === 0) {
      this.attempts.push({ steps });
      return false;
    }
    const isSameGame = JSON.stringify(steps) === JSON.stringify(this.steps);
    if (isSameGame) return false;
    this.attempts.push({ steps, linkSteps: steps.length });
    return true;
  }

  restart() {
    this.attempts.push({ steps: [] });
  }

  /** Takes back the last "step", "restart" or "link", and returns which it was. */
  undo() {
    const { steps, linkSteps } = this.attempts.at(-1);
    if (steps.length > (linkSteps ?? 0)) {
      steps.pop();
      return "step";
    }
    this.attempts.pop();
    return linkSteps === undefined ? "restart" : "link";
  }
}
