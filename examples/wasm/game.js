// The game's screen and its link. Every rule and every answer comes from the module.
const bytes = Uint8Array.from(atob("MODULE_IN_BASE64"), (char) => char.charCodeAt(0));
const pots = (await WebAssembly.instantiate(bytes)).instance.exports;

const DEFAULT_LINK = "a=3&b=5&c=4";
/** How a link spells each operation, by its index in the module. */
const CODES = ["F1", "F2", "P1", "P2", "D1", "D2"];
const FIELDS = [
  { id: "a", name: "Pot 1", least: 1 },
  { id: "b", name: "Pot 2", least: 1 },
  { id: "c", name: "The target", least: 0 },
];
const MAX_LITRES = 100;
const WATCH_STEP_MS = 900;

const $ = (selector, parent = document) => parent.querySelector(selector);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const buttons = CODES.map((_, operation) => $(`button[value="${operation}"]`));

/** [a, b, c], and each { operation, levels } since the pots were empty. */
let query, steps;
let watchTimer, saveTimer;

// Playing

const levels = () => steps.at(-1)?.levels ?? [0, 0];
const stepsLeft = () => pots.steps_left(...query, ...levels());
const hint = () => pots.hint(...query, ...levels());

function stepBy(operation) {
  const packed = pots.apply(query[0], query[1], ...levels(), operation);
  return { operation, levels: [(packed >> 8) & 255, packed >> 16] };
}

function play(operation) {
  const step = stepBy(operation);
  if (step.levels.every((litres, pot) => litres === levels()[pot])) {
    return show({ note: `${buttons[operation].textContent}: no change.` });
  }
  steps.push(step);
  showAndSave();
}

function keepSteps(count) {
  steps.length = count;
  showAndSave();
}

function watch() {
  const advance = () => {
    play(hint());
    if (stepsLeft() === 0) pause();
  };
  $("#watch").textContent = "Pause";
  watchTimer = setInterval(advance, WATCH_STEP_MS);
  advance();
}

function pause() {
  watchTimer = clearInterval(watchTimer);
  $("#watch").textContent = "Watch";
}

// Showing

function showStatus(kind, headline, note) {
  $("#status").className = kind;
  $("#headline").textContent = headline;
  $("#note").textContent = note;
}

/** The status as [kind, headline, note]. */
function describe() {
  const [a, b, c] = query;
  const left = stepsLeft();
  if (left < 0) {
    const tooLarge = `Neither pot can hold ${c} litres.`;
    const skipped = `Every level is a multiple of ${pots.gcd(a, b)}, and ${c} is not.`;
    return ["problem", "Impossible.", c > Math.max(a, b) ? tooLarge : skipped];
  }
  if (left === 0) {
    const fewest = pots.steps(...query);
    const note = steps.length === fewest ? "There is no shorter way." : `It can be done in ${fewest}.`;
    return ["success", `Solved in ${counted(steps.length, "step")}.`, note];
  }
  const last = buttons[steps.at(-1)?.operation]?.textContent;
  const note = last ? `${last}: now ${levels().join(" and ")}.` : "Both pots are empty.";
  return ["", `${counted(left, "step")} left, ${steps.length} taken.`, note];
}

function drawPot(figure, pot) {
  const [a, b, target] = query;
  const [capacity, level] = [query[pot], levels()[pot]];
  const percent = (litres, whole) => `${(100 * litres) / whole}%`;
  $(".pot", figure).style.height = percent(capacity, Math.max(a, b));
  $(".water", figure).style.height = percent(level, capacity);
  $(".target", figure).style.bottom = percent(target, capacity);
  $(".target", figure).hidden = target > capacity;
  $("figcaption", figure).textContent = `${level}/${capacity}`;
  figure.classList.toggle("success", level === target);
}

function show({ note, hinted } = {}) {
  const [kind, headline, usualNote] = describe();
  showStatus(kind, headline, note ?? usualNote);
  document.querySelectorAll("figure").forEach(drawPot);
  // A truly disabled button would drop the keyboard's focus.
  buttons.forEach((button, operation) => {
    button.ariaDisabled = stepsLeft() === 0;
    button.classList.toggle("hinted", operation === hinted);
  });
  $("#undo").ariaDisabled = $("#restart").ariaDisabled = steps.length === 0;
  $("#hint").ariaDisabled = $("#watch").ariaDisabled = stepsLeft() <= 0;
}

function showHint() {
  show({ note: `Hint: ${buttons[hint()].textContent.toLowerCase()}.`, hinted: hint() });
}

function showAndSave() {
  show();
  save();
}

// The puzzle and its link

/** Starts the puzzle that three texts spell. Returns what is wrong with them, if anything is. */
function start(texts) {
  pause();
  clearTimeout(saveTimer);
  query = texts.map((text) => text.normalize("NFKC").trim()).map((it) => (/^\d+$/.test(it) ? +it : NaN));
  steps = [];
  const wrong = FIELDS.filter(({ least }, at) => !(least <= query[at] && query[at] <= MAX_LITRES));
  for (const field of FIELDS) $(`#${field.id}`).ariaInvalid = wrong.includes(field);
  $("#game").hidden = wrong.length > 0;
  return wrong[0] && `${wrong[0].name} must be a whole number from ${wrong[0].least} to ${MAX_LITRES}.`;
}

/** Takes a link's steps, or none of them. Returns what is wrong with them, if anything is. */
function replay(text) {
  const operations = (text.match(/..?/gs) ?? []).map((code) => CODES.indexOf(code));
  const wrong = operations.indexOf(-1);
  if (wrong >= 0) return `Its step ${wrong + 1} is none of ${CODES.join(", ")}.`;
  for (const operation of operations) steps.push(stepBy(operation));
}

function startFromFields() {
  const mistake = start(FIELDS.map(({ id }) => $(`#${id}`).value));
  if (mistake) showStatus("problem", mistake, "");
  else showAndSave();
}

function openLink() {
  const link = new URLSearchParams(location.hash.slice(1) || DEFAULT_LINK);
  const texts = FIELDS.map(({ id }) => ($(`#${id}`).value = link.get(id) ?? ""));
  const mistake = start(texts) ?? replay(link.get("steps") ?? "");
  if (!$("#game").hidden) show();
  if (mistake) showStatus("problem", "This link is not valid.", mistake);
}

function save() {
  const [a, b, c] = query;
  const codes = steps.map(({ operation }) => CODES[operation]).join("");
  const hash = `#${new URLSearchParams({ a, b, c, ...(codes && { steps: codes }) })}`;
  clearTimeout(saveTimer);
  // Browsers ignore or refuse a burst of these, as from a key held down, so it may take a retry.
  try {
    history.replaceState(null, "", hash);
  } catch {}
  if (location.hash !== hash) saveTimer = setTimeout(save, 1000);
}

// Events

function onPress(button, action) {
  button.onclick = () => {
    if (button.ariaDisabled === "true") return;
    const wasWatching = watchTimer !== undefined;
    pause();
    action(wasWatching);
  };
}

buttons.forEach((button, operation) => onPress(button, () => play(operation)));
onPress($("#undo"), () => keepSteps(steps.length - 1));
onPress($("#restart"), () => keepSteps(0));
onPress($("#hint"), showHint);
onPress($("#watch"), (wasWatching) => wasWatching || watch());
$("#puzzle").oninput = startFromFields;
addEventListener("hashchange", openLink);
openLink();
