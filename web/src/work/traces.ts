// The messages of past commands. The latest are at hand, and an older command is run again in another engine.

import { BackgroundEngine } from "../engine/background_engine";
import type { Outcome } from "../engine/protocol";
import type { Journal } from "../engine/world";
import type { Entry } from "./log_entry";

const MOST_KEPT = 30;

export type Trace = Pick<Outcome, "trace" | "is_trace_cut" | "sources">;

const kept = new Map<number, Trace>();
const errand = new BackgroundEngine();

export function keepTrace(entryId: number, { trace, is_trace_cut, sources }: Trace): void {
  kept.set(entryId, { trace, is_trace_cut, sources });
  for (const id of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(id);
}

export function hasTrace(entry: Entry, journal: Journal): boolean {
  return kept.has(entry.id) || entry.recall?.edition === journal.edition;
}

export async function traceOf({ id, recall }: Entry, journal: Journal): Promise<Trace | undefined> {
  if (!kept.has(id) && recall?.edition === journal.edition) {
    keepTrace(id, await errand.run(journal.calls.slice(0, recall.after), recall.call, "ran"));
  }
  return kept.get(id);
}
