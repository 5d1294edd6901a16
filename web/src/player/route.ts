// The commands that lead from the start of a game to where it stands, whatever was undone or restored on the way.
// Progress and saves store these, so an earlier release's must stay readable.

import type { Survey } from "../engine/protocol";
import type { Passage } from "./state";

export interface Route {
  seed: number;
  /** The one that the game began in. */
  edition: string;
  /** The opening, and then each command, with all that the engine said. */
  passages: Passage[];
}

/** A command, or a jump to the end of a route. A save from elsewhere has none. */
type Leg = { steps: number } & ({ passage: Passage } | { jumpTo: Route | undefined });

/** It mirrors the engine's timeline, in which a command that changed nothing takes no steps. */
export interface Travels {
  done: Leg[];
  /** The next to redo comes first. */
  undone: Leg[];
}

export function startingAt(route: Route | undefined): Travels {
  return { done: [{ steps: 0, jumpTo: route }], undone: [] };
}

export function withLeg({ done, undone }: Travels, leg: Leg): Travels {
  return { done: [...done, leg], undone: leg.steps > 0 ? [] : undone };
}

/** A full timeline drops its oldest step for each new one, so the count alone cannot tell. */
export function stepsBetween(before: Survey | undefined, after: Survey | undefined): number {
  if (!before || !after) return 0;
  const isSame = after.done === before.done && after.timeline.join("\n") === before.timeline.join("\n");
  return isSame ? 0 : Math.max(1, after.done - before.done);
}

/** `steps` is negative for an undo. */
export function movedBy({ done, undone }: Travels, steps: number): Travels {
  const legs = [...done, ...undone];
  let end = done.length;
  for (let left = -steps; left > 0 && end > 1;) left -= legs[--end]?.steps ?? 0;
  if (steps > 0) {
    for (let left = steps; end < legs.length && (left > 0 || legs[end]?.steps === 0);) left -= legs[end++]?.steps ?? 0;
  }
  return { done: legs.slice(0, end), undone: legs.slice(end) };
}

export function routeOf({ done }: Travels): Route | undefined {
  const start = done.findLast((it) => "jumpTo" in it);
  if (!start?.jumpTo) return undefined;
  const since = done.slice(done.indexOf(start)).flatMap((it) => ("passage" in it ? [it.passage] : []));
  return { ...start.jumpTo, passages: [...start.jumpTo.passages, ...since] };
}
