// Adds to the story.

import type { Line } from "../engine/protocol";
import { story, type Passage } from "./state";

const MOST_PASSAGES = 2000;

let lastId = 0;

/** The story may have passages from another tab. */
export function newId(): number {
  lastId = Math.max(lastId, story.value.at(-1)?.id ?? 0) + 1;
  return lastId;
}

export function write(passage: Passage): void {
  const others = story.value.filter((it) => it.id !== passage.id);
  story.value =
    passage.input === undefined && passage.lines.length === 0 ? others : [...others, passage].slice(-MOST_PASSAGES);
}

export function remark(text: string, problem?: Line): void {
  const why: Line[] = problem?.kind === "problem" ? [{ kind: "note", text: `(${problem.message})` }] : [];
  write({ id: newId(), lines: [{ kind: "note", text }, ...why] });
}
