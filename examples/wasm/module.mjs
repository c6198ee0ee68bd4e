// Checks a module's exports, and prints the SHA-256 of its answers to all 671,650 queries:
// node module.mjs MODULE
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const NAMES = ["FILL(1)", "FILL(2)", "POUR(1,2)", "POUR(2,1)", "DROP(1)", "DROP(2)"];
const module = new WebAssembly.Module(readFileSync(process.argv[2]));
const { steps, step, steps_left, hint, apply, gcd, memory } = new WebAssembly.Instance(module).exports;

assert.deepEqual(WebAssembly.Module.imports(module), []);
assert.equal(memory.buffer.byteLength, 65_536);
assert.deepEqual([steps(0, 5, 4), steps(3, 101, 4), steps(3, 5, 0), steps(6, 9, 5)], [-2, -2, 0, -1]);
assert.deepEqual([step(3, 5, 4, 6), step(0, 5, 4, 0)], [-1, -1]);
assert.deepEqual([gcd(6, 9), gcd(100, 100), gcd(0, 9), gcd(6, 101)], [3, 100, -2, -2]);
assert.deepEqual([apply(3, 5, 4, 0, 0), apply(3, 5, 0, 0, 6), apply(3, 5, 0, 0, -1)], [-2, -2, -2]);
for (const [position, expected] of [
  [[3, 5, 4, 3, 2], [4, NAMES.indexOf("DROP(1)")]],
  [[6, 9, 5, 2, 0], [2, NAMES.indexOf("FILL(2)")]],
  [[6, 9, 5, 0, 0], [-1, -1]],
  [[3, 5, 4, 1, 4], [0, -1]],
  [[3, 5, 4, 0, 6], [-2, -2]],
  [[3, 5, 4, -1, 0], [-2, -2]],
  [[101, 5, 4, 0, 0], [-2, -2]],
]) {
  assert.deepEqual([steps_left(...position), hint(...position)], expected, `${position}`);
}

// The answer as text, checking on the way that playing the hints takes the same steps.
function answer(a, b, c) {
  const count = steps(a, b, c);
  assert.equal(steps_left(a, b, c, 0, 0), count, `${a} ${b} ${c}`);
  if (count < 0) return "impossible\n";
  let [text, one, two] = [`${count}\n`, 0, 0];
  for (let n = 0; n < count; n++) {
    const packed = step(a, b, c, n);
    if (apply(a, b, one, two, hint(a, b, c, one, two)) !== packed) assert.fail(`${a} ${b} ${c}, step ${n}`);
    text += `${NAMES[packed & 255]}\n`;
    one = (packed >> 8) & 255;
    two = packed >> 16;
  }
  assert(one === c || two === c, `${a} ${b} ${c}`);
  return text;
}

const hash = createHash("sha256");
for (let a = 1; a <= 100; a++)
  for (let b = 1; b <= 100; b++) for (let c = 1; c <= Math.max(a, b); c++) hash.update(answer(a, b, c));
console.log(hash.digest("hex"));
