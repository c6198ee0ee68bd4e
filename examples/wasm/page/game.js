// A game and the moves made in it. Every rule and every answer comes from the module.
const bytes = Uint8Array.from(atob("MODULE_IN_BASE64"), (char) => char.charCodeAt(0));
const pots = (await WebAssembly.instantiate(bytes)).instance.exports;

export class Game {
  /**
   * `query` is [a, b, c]. `attempts` has a list of { operation, levels } for each start from empty
   * pots, with the present one last. The game changes it in place.
   */
  constructor(query, attempts) {
    this.query = query;
    this.attempts = attempts;
  }

  get steps() { return this.attempts.at(-1); }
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

  /** Replaces the present attempt. */
  replay(operations) {
    this.steps.length = 0;
    for (const operation of operations) this.play(operation);
  }

  restart() {
    this.attempts.push([]);
  }

  /** Takes back the last step or restart. */
  undo() {
    (this.steps.length > 0 ? this.steps : this.attempts).pop();
  }
}
