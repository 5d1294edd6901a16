// Keeps the log true to the timeline: which entries have been undone, and what to say of a move along it.

import type { Action, Line, Survey } from "../engine/protocol";
import type { Entry } from "./log_entry";

/** A new command can leave the same timeline as a redo does, so the surveys alone cannot tell. */
export function isMove(action: Action, before: Survey, after: Survey): boolean {
  const isUndoOrRedo = action.action === "line" && /^\s*:?\s*(undo|redo)\b/i.test(action.text);
  // Starting play empties the timeline, which undoes nothing.
  const isBack = after.done < before.done && after.done < after.timeline.length;
  return isBack || (after.done > before.done && (action.action === "travel" || isUndoOrRedo));
}

export function afterMove(entries: Entry[], done: number): Entry[] {
  return entries.map((it) => (it.moment === undefined ? it : { ...it, isUndone: it.moment > done }));
}

/** What was undone can no longer be redone. */
export function afterNewStep(entries: Entry[]): Entry[] {
  return entries.map((it) => (it.isUndone && it.moment !== undefined ? { ...it, moment: undefined } : it));
}

/** Nothing that came before an emptied timeline can be undone or redone. */
export function afterForgetting(entries: Entry[]): Entry[] {
  return entries.map((it) => ({ ...it, moment: undefined }));
}

/** A timeline that has lost its oldest steps counts from a later start. */
export function renumbered(entries: Entry[], done: number): Entry[] {
  const lost = Math.max(0, ...entries.map((it) => (it.isUndone ? 0 : (it.moment ?? 0)))) - done;
  if (lost <= 0) return entries;
  return entries.map((it) => (it.moment === undefined ? it : { ...it, moment: it.moment - lost }));
}

export function travelNote(before: Survey, { timeline, done }: Survey): Line {
  const way = done < before.done ? "back" : "forward";
  const place = done === 0 ? "the start" : `just after: ${timeline[done - 1] ?? ""}`;
  return { kind: "note", text: `Went ${way} to ${place}` };
}

/** A game that waits for an answer cannot be asked to draw itself, so this is what it drew on reaching that moment. */
export function boardAt(entries: Entry[], done: number): Line[] {
  const lines = entries.find((it) => it.moment === done)?.lines.filter((it) => it.kind === "output") ?? [];
  return lines.length > 0 ? [{ kind: "note", text: "The game is again as it was here:" }, ...lines] : [];
}
