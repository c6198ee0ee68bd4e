// The timer behind Watch, and its speed.
const SLOWEST_STEP_MS = 900;
/** No faster, since each step writes the link, which Chromium allows 200 times in 10 seconds. */
const SPEEDS = [1, 4, 15];
let speedIndex = 0;
/** { advance, timer }, while watching. */
let watching;

export const isWatching = () => watching !== undefined;
/** As a multiple of the slowest. */
export const speed = () => SPEEDS[speedIndex];
export const isTopSpeed = () => speedIndex === SPEEDS.length - 1;

/** Calls `advance` now, and then at each tick until `pause`. */
export function watch(advance) {
  pause();
  watching = { advance, timer: setInterval(advance, SLOWEST_STEP_MS / speed()) };
  advance();
}

export function watchFaster() {
  if (!isTopSpeed()) speedIndex++;
  watch(watching.advance);
}

export function pause() {
  clearInterval(watching?.timer);
  watching = undefined;
}

export function resetSpeed() {
  speedIndex = 0;
}
