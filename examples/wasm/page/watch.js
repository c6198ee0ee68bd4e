// The timer behind Watch. While it runs, Watch reads "Pause" and Hint reads "Faster".
import { $ } from "./view.js";

/** Each step writes the link, which Chromium allows 200 times in 10 seconds. */
const STEP_MS = [900, 240, 60];
/** { advance, speed, timer }, while watching. */
let watching;

export const isWatching = () => watching !== undefined;

/** Calls `advance` now, and then at each tick until `pause`. */
export function watch(advance, speed = 0) {
  pause();
  watching = { advance, speed, timer: setInterval(advance, STEP_MS[speed]) };
  showWatching();
  advance();
}

export function watchFaster() {
  watch(watching.advance, Math.min(watching.speed + 1, STEP_MS.length - 1));
}

export function pause() {
  clearInterval(watching?.timer);
  watching = undefined;
  showWatching();
}

function showWatching() {
  $("#watch").textContent = watching ? "Pause" : "Watch";
  $("#hint").textContent = watching ? "Faster" : "Hint";
  $("#pots").classList.toggle("fast", watching?.speed > 0);
}
