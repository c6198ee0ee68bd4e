// Reads and writes the page's link.
import { FIELDS } from "./puzzle.js";

const DEFAULT_LINK = "a=3&b=5&c=4";
/** How a link spells each operation, by its index in the module. */
const CODES = ["F1", "F2", "P1", "P2", "D1", "D2"];
const RETRY_MS = 1000;
let retryTimer;

/** Returns the fields' `texts` and the `operations`. If a step is a `mistake`, there are none. */
export function readLink() {
  // A write that is still waiting would replace this link.
  clearTimeout(retryTimer);
  const link = new URLSearchParams(location.hash.slice(1) || DEFAULT_LINK);
  const texts = FIELDS.map(({ id }) => link.get(id) ?? "");
  const operations = (link.get("steps")?.match(/..?/gs) ?? []).map((code) => CODES.indexOf(code));
  const wrong = operations.indexOf(-1);
  if (wrong < 0) return { texts, operations };
  return { texts, operations: [], mistake: `Its step ${wrong + 1} is none of ${CODES.join(", ")}.` };
}

/** `state` becomes `history.state`, which outlasts a reload but is not shared with the link. */
export function writeLink([a, b, c], steps, state) {
  const codes = steps.map(({ operation }) => CODES[operation]).join("");
  const hash = `#${new URLSearchParams({ a, b, c, ...(codes && { steps: codes }) })}`;
  clearTimeout(retryTimer);
  // Browsers ignore or refuse a burst of these, as from a key held down, so it may take a retry.
  try {
    history.replaceState(state, "", hash);
  } catch {}
  if (location.hash !== hash) retryTimer = setTimeout(() => writeLink([a, b, c], steps, state), RETRY_MS);
}
