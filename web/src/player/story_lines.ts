// Picks, from all that the engine said, what is part of the story.

import type { Line, Outcome } from "../engine/protocol";

/**
 * The runtime's own notes are for an author at a prompt. So is a guest's error, unless it undid the reader's whole
 * command.
 */
export function storyLines({ ok, lines }: Outcome): Line[] {
  const told = lines.filter((it) => it.kind !== "note");
  const failure = ok ? undefined : told.at(-1);
  return told.filter((it) => it === failure || !isGuestsError(it));
}

function isGuestsError(line: Line): boolean {
  return line.kind === "problem" && line.guest !== undefined;
}
