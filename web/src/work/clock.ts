// Runs the world's clock, whichever panel is in view.

import { effect, signal } from "@preact/signals";
import { command } from "./commands";
import { survey } from "./state";

/** The least time from one tick to the next, in milliseconds. The slowest is long enough to follow a move by eye. */
export const SPEEDS = { Slow: 750, Medium: 150, Fast: 25 };
/** At the fastest speed, a world that cannot be drawn so often takes up to this many ticks between pictures. */
const MOST_TICKS_AT_ONCE = 3;

export const tickMs = signal(SPEEDS.Slow);

export const isClockRunning = signal(false);

export function tick(times = 1): Promise<void> {
  return command(times === 1 ? ":tick" : `:tick ${times}`);
}

effect(() => {
  if (!isClockRunning.value) return;
  let timer = setTimeout(() => void run());
  let isWanted = true;
  let lastMs = 0;
  const run = async () => {
    const before = survey.value?.time;
    const started = performance.now();
    const due = tickMs.value === SPEEDS.Fast ? Math.round(lastMs / SPEEDS.Fast) : 1;
    const times = Math.max(1, Math.min(due, MOST_TICKS_AT_ONCE));
    await tick(times);
    lastMs = performance.now() - started;
    if (!isWanted) return;
    if (survey.value?.time === before) isClockRunning.value = false;
    else timer = setTimeout(() => void run(), times * tickMs.value - lastMs);
  };
  return () => {
    isWanted = false;
    clearTimeout(timer);
  };
});

// After an undo, the next tick would replace all that can be redone. A world just opened has not been asked to run.
let lastDone = 0;
survey.subscribe((now) => {
  const done = now?.done ?? 0;
  if (done < lastDone) isClockRunning.value = false;
  lastDone = done;
});
