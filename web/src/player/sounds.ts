// When the story's sounds are heard: once, as they are first told, and never before the reader's first tap or key.

import type { Line } from "../engine/protocol";
import { playSound, stopSounds } from "../parts/sound";
import { addressOf, game, isSoundOn } from "./state";

export const hasSounds = Object.values(game.media).some((it) => it?.startsWith("data:audio/"));

let hasReaderActed = false;
let heldBack: string[] = [];

export function listenForFirstAct(): void {
  const release = (event: Event) => {
    // A browser does not take these keys as leave to play.
    if (event instanceof KeyboardEvent && /^(Escape|Shift|Control|Alt|Meta)$/.test(event.key)) return;
    hasReaderActed = true;
    heldBack.splice(0).forEach(sound);
  };
  for (const act of ["click", "keydown"]) addEventListener(act, release, { capture: true });
}

export function playSoundsIn(lines: Line[]): void {
  for (const { target } of lines.flatMap((it) => (it.kind === "output" ? (it.runs ?? []) : []))) {
    if (target?.kind === "sound") sound(target.file);
  }
}

function sound(file: string): void {
  const address = addressOf(file);
  if (address === undefined || !isSoundOn.value) return;
  if (hasReaderActed) playSound(address);
  else heldBack.push(file);
}

export function silence(): void {
  heldBack = [];
  stopSounds();
}
