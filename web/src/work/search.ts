// Searches the open world from its start, beside the running one, and plays what was found.

import { signal } from "@preact/signals";
import { DEPTH, Refused, Stopped, type ReplyOf } from "../engine/engine";
import { BackgroundEngine } from "../engine/background_engine";
import type { Problem } from "../engine/protocol";
import { randomSeed } from "../engine/world";
import { command } from "./commands";
import { openProject } from "./opening";
import { show } from "./panes";
import { currentSources, type Sources } from "./project";

interface Start {
  sources: Sources;
  seed: number;
}

export type SearchState =
  | { kind: "searching"; share: number }
  | { kind: "found"; start: Start; findings: ReplyOf<"explored">; isAroundWin: boolean }
  | { kind: "refused"; sources: Sources; problem: Problem }
  | { kind: "failed"; reason: string };

export const searchState = signal<SearchState | undefined>(undefined);

const engine = new BackgroundEngine((share) => (searchState.value = { kind: "searching", share }));

let searchesBegun = 0;

export function findWin(): Promise<void> {
  return search({ sources: currentSources(), seed: randomSeed() }, null);
}

export async function search(start: Start, walkthrough: string[] | null): Promise<void> {
  searchState.value = { kind: "searching", share: 0 };
  const { sources, seed } = start;
  const number = ++searchesBegun;
  const found = (findings: ReplyOf<"explored">): SearchState => ({
    kind: "found",
    start,
    findings,
    isAroundWin: walkthrough !== null,
  });
  try {
    const call = { call: "explore", project: sources.project, seed, depth: DEPTH, walkthrough } as const;
    searchState.value = found(await engine.run([{ call: "set_files", files: sources.files }], call, "explored"));
  } catch (error) {
    if (number !== searchesBegun) return;
    if (error instanceof Refused) searchState.value = { kind: "refused", sources, problem: error.problem };
    else if (!(error instanceof Stopped)) searchState.value = { kind: "failed", reason: (error as Error).message };
    else if (error.interimReply?.reply === "explored") searchState.value = found(error.interimReply);
  }
}

/** What it had found by then is shown. */
export function stopSearch(): void {
  engine.stop();
  searchState.value = undefined;
}

/** Opens the world afresh and types the lines, so that the timeline can step through them. */
export function play({ sources, seed }: Start, lines: string[]): void {
  void openProject(sources.project, seed);
  for (const line of lines) void command(line);
  show("Timeline");
}
