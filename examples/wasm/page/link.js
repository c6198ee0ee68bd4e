// Reads and writes the page's link.
import { FIELDS } from "./puzzle.js";

const DEFAULT_LINK = "a=3&b=5&c=4";
/** How a link spells each operation, by its index in the module. */
const CODES = ["F1", "F2", "P1", "P2", "D1", "D2"];
/** Sticky, so that matching stops at the first thing that is no code. */
const LEADING_CODES = new RegExp(CODES.join("|"), "gy");
/** What a link picks up from the sentence around it, such as a full stop or a bracket. */
const END_PUNCTUATION = /[\p{Punctuation}\p{Symbol}]+$/u;
const RETRY_MS = 1000;
let retryTimer;
/** The address as the page last read or wrote it. Any other is a link that it has yet to open. */
let knownHash;

export const hasLink = () => location.hash !== "";

/** Whether the page wrote the address, in which case any mistake in it was typed in a field. */
export const isOwnLink = () => history.state !== null;

/**
 * Returns the fields' `texts`, the `operations` before the first that is not valid, and whether
 * the link `isDamaged`: whether it seems cut off, or any of it had to be left out.
 */
export function readLink() {
  // A write that is still waiting would replace this link.
  clearTimeout(retryTimer);
  knownHash = location.hash;
  const pairs = [...new URLSearchParams(location.hash.slice(1) || DEFAULT_LINK)];
  // The page's own link holds the fields as they were typed, punctuation and all.
  const hasBadEnd = !isOwnLink() && trimEnd(pairs);
  const link = new URLSearchParams(pairs);
  const texts = FIELDS.map(({ id }) => link.get(id) ?? "");
  const steps = link.get("steps") ?? "";
  const goodCodes = steps.match(LEADING_CODES) ?? [];
  return {
    texts,
    operations: goodCodes.map((code) => CODES.indexOf(code)),
    isDamaged: hasBadEnd || goodCodes.join("") !== steps,
  };
}

/** Drops punctuation from the last [name, value]. Returns whether there was any, or the link is cut. */
function trimEnd(pairs) {
  const last = pairs.at(-1);
  if (!last) return true;
  const value = last[1];
  last[1] = value.replace(END_PUNCTUATION, "");
  const isCut = value === "" || location.hash.endsWith("&");
  return isCut || last[1] !== value;
}

/** Also sets an empty `history.state` for `isOwnLink`. It outlasts a reload, but is not shared. */
export function writeLink([a, b, c], steps) {
  // `hashchange` comes some time after the address has changed, and Watch can make a step between.
  if (location.hash !== knownHash) return;
  const codes = steps.map(({ operation }) => CODES[operation]).join("");
  const hash = `#${new URLSearchParams({ a, b, c, ...(codes && { steps: codes }) })}`;
  clearTimeout(retryTimer);
  // Browsers ignore or refuse a burst of these, as from a key held down, so it may take a retry.
  try {
    history.replaceState({}, "", hash);
  } catch {}
  knownHash = location.hash;
  if (location.hash !== hash) retryTimer = setTimeout(() => writeLink([a, b, c], steps), RETRY_MS);
}
