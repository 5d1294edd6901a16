// Runs the world's clock, whichever panel is in view.

import { effect, signal } from "@preact/signals";
import { command } from "./commands";
import { survey } from "./state";

/** Long enough to follow a move by eye. */
const PAUSE_BETWEEN_TICKS_MS = 750;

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
    await tick();
    if (!isWanted) return;
    if (survey.value?.time === before) isClockRunning.value = false;
    else timer = setTimeout(() => void run(), PAUSE_BETWEEN_TICKS_MS);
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
