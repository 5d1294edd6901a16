// Plays one of the user's files against its game's built-in players, beside the running world.

import { signal } from "@preact/signals";
import { BackgroundEngine } from "../engine/background_engine";
import { DEPTH, Refused, Stopped } from "../engine/engine";
import type { Problem, Replay } from "../engine/protocol";
import { randomSeed } from "../engine/world";
import { currentSources, type Sources } from "./project";

export type MatchState =
  | { kind: "playing"; share: number }
  | { kind: "played"; sources: Sources; games: Replay[] }
  | { kind: "refused"; sources: Sources; problem: Problem }
  | { kind: "failed"; reason: string };

export const matchState = signal<MatchState | undefined>(undefined);

const engine = new BackgroundEngine((share) => (matchState.value = { kind: "playing", share }));

export async function playMatch(file: string): Promise<void> {
  matchState.value = { kind: "playing", share: 0 };
  const sources = currentSources();
  try {
    const call = { call: "match", file, seed: randomSeed(), depth: DEPTH } as const;
    const { games } = await engine.run([{ call: "set_files", files: sources.files }], call, "matched");
    matchState.value = { kind: "played", sources, games };
  } catch (error) {
    if (error instanceof Refused) matchState.value = { kind: "refused", sources, problem: error.problem };
    else if (!(error instanceof Stopped)) matchState.value = { kind: "failed", reason: (error as Error).message };
  }
}

export function stopMatch(): void {
  engine.stop();
  matchState.value = undefined;
}
