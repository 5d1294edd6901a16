// Undo and redo as a player means them: a command that only reported, such as `score`, goes with the move before it.

import type { Outcome } from "../engine/protocol";
import type { World } from "../engine/world";

export function stepsDone(world: World): number {
  return world.survey?.done ?? 0;
}

/** An engine that started from a save knows which earlier steps were reports only once it has run them again. */
export async function recallThePast(world: World): Promise<void> {
  if (world.journal.past) await travelTo(world, stepsDone(world));
}

/** Answers nothing if there is no move to undo. */
export async function undoMove(world: World): Promise<Outcome | undefined> {
  const reports = (await sceneOf(world)).trailing_reports;
  if (reports >= stepsDone(world)) return undefined;
  if (reports > 0) await travelTo(world, stepsDone(world) - reports);
  return world.run({ action: "line", text: ":undo" });
}

/** Answers nothing if there is no move to redo. */
export async function redoMove(world: World): Promise<Outcome | undefined> {
  if (!(await sceneOf(world)).can_redo) return undefined;
  const outcome = await world.run({ action: "line", text: ":redo" });
  // The engine tells whether a step is a report only when it is done.
  for (let done = stepsDone(world); done < (world.survey?.timeline.length ?? 0); done++) {
    await travelTo(world, done + 1);
    if ((await sceneOf(world)).trailing_reports > 0) continue;
    await travelTo(world, done);
    break;
  }
  return outcome;
}

function travelTo(world: World, to: number): Promise<Outcome> {
  return world.run({ action: "travel", to });
}

function sceneOf(world: World) {
  return world.ask({ call: "scene", has_taps: false }, "scene");
}
