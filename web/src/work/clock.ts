// Runs the world's clock, whichever panel is in view.

import { effect, signal } from "@preact/signals";
import { command } from "./commands";
import { survey } from "./state";

/** The least time from one tick to the next, in milliseconds. The slowest is long enough to follow a move by eye. */
export const SPEEDS = { Slow: 750, Medium: 150, Fast: 16 };

export const tickMs = signal(SPEEDS.Slow);

export const isClockRunning = signal(false);

export function tick(): Promise<void> {
  return command(":tick");
}

effect(() => {
  if (!isClockRunning.value) return;
  let timer = setTimeout(() => void run());
  let isWanted = true;
  const run = async () => {
    const before = survey.value?.time;
    const started = performance.now();
    await tick();
    if (!isWanted) return;
    if (survey.value?.time === before) isClockRunning.value = false;
    else timer = setTimeout(() => void run(), started + tickMs.value - performance.now());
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
