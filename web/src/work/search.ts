// Searches the open world from its start, beside the running one, and plays what was found.

import { signal } from "@preact/signals";
import { DEPTH, Stopped, type ReplyOf } from "../engine/engine";
import { BackgroundEngine } from "../engine/background_engine";
import { randomSeed } from "../engine/world";
import { command } from "./commands";
import { openWorld } from "./opening";
import { show } from "./panes";
import { files, overlaidScripts, worldName } from "./state";

interface Start {
  world: string;
  overlays: string[];
  seed: number;
}

export type SearchState =
  | { kind: "searching"; share: number }
  | { kind: "found"; start: Start; findings: ReplyOf<"explored">; isAroundWin: boolean }
  | { kind: "failed"; reason: string };

export const searchState = signal<SearchState | undefined>(undefined);

const errand = new BackgroundEngine((share) => (searchState.value = { kind: "searching", share }));

export function findWin(): Promise<void> {
  return search({ world: worldName.value, overlays: overlaidScripts(), seed: randomSeed() }, null);
}

export async function search(start: Start, walkthrough: string[] | null): Promise<void> {
  searchState.value = { kind: "searching", share: 0 };
  try {
    const call = { call: "explore", ...start, depth: DEPTH, walkthrough } as const;
    const findings = await errand.run([{ call: "set_files", files: files.value }], call, "explored");
    searchState.value = { kind: "found", start, findings, isAroundWin: walkthrough !== null };
  } catch (error) {
    if (!(error instanceof Stopped)) searchState.value = { kind: "failed", reason: (error as Error).message };
  }
}

export function stopSearch(): void {
  errand.stop();
  searchState.value = undefined;
}

/** Opens the world afresh and types the lines, so that the timeline can step through them. */
export function play({ world, overlays, seed }: Start, lines: string[]): void {
  void openWorld(world, seed);
  for (const line of [...overlays.map((it) => `:load ${it}`), ...lines]) void command(line);
  show("Timeline");
}
