// Shows the frames that a command has left, one after another, in place of the picture as it now stands.

import { signal } from "@preact/signals";
import type { Picture } from "../engine/protocol";

/** The first frames go slowly enough to follow, and the rest soon end. */
const SLOW_FRAMES = 40;
const SLOW_MS = 200;
const QUICK_MS = 50;

export const frameOnView = signal<Picture | undefined>(undefined);

let timer: ReturnType<typeof setTimeout> | undefined;

/** It cuts short any frames that are still being shown. */
export function showFrames(frames: Picture[], from = 0): void {
  clearTimeout(timer);
  frameOnView.value = frames[from];
  if (from < frames.length) timer = setTimeout(showFrames, from < SLOW_FRAMES ? SLOW_MS : QUICK_MS, frames, from + 1);
}
