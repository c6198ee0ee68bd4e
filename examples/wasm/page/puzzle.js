// Reads a puzzle from the text of its three fields.
export const FIELDS = [
  { id: "a", name: "Pot 1", least: 1 },
  { id: "b", name: "Pot 2", least: 1 },
  { id: "c", name: "The target", least: 0 },
];
const MAX_LITRES = 100;

/** Returns [a, b, c] as `query`, the fields that are `wrong`, and the first `mistake`, if any. */
export function readPuzzle(texts) {
  const query = texts.map((text) => text.normalize("NFKC").trim()).map((it) => (/^\d+$/.test(it) ? +it : NaN));
  const wrong = FIELDS.filter(({ least }, at) => !(least <= query[at] && query[at] <= MAX_LITRES));
  const mistake = wrong[0] && `${wrong[0].name} must be a whole number from ${wrong[0].least} to ${MAX_LITRES}.`;
  return { query, wrong, mistake };
}
