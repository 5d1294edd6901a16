// Runs transcripts and `check` beside the running world, which they leave alone.

import { signal } from "@preact/signals";
import { DEPTH, Stopped } from "../engine/engine";
import { BackgroundEngine } from "../engine/background_engine";
import type { Call, Problem, TestResult } from "../engine/protocol";
import { files } from "./state";

export type Verdict =
  | { kind: "waiting" }
  | { kind: "tests"; results: TestResult[] }
  | { kind: "problems"; problems: Problem[] }
  | { kind: "failed"; reason: string };

export const suite = signal("homework");
export const overlays = signal<string[]>([]);
export const verdict = signal<Verdict | undefined>(undefined);

const errand = new BackgroundEngine();

export function runTests(): Promise<void> {
  const loaded = overlays.value.filter((path) => files.value.some((it) => it.path === path));
  const call: Call = { call: "test", path: suite.value, overlays: loaded, depth: DEPTH };
  return judge(async (earlier) => ({ kind: "tests", ...(await errand.run(earlier, call, "tests")) }));
}

export function checkFile(file: string): Promise<void> {
  const call: Call = { call: "check", project: { world: "empty", overlays: [] }, file };
  return judge(async (earlier) => ({ kind: "problems", ...(await errand.run(earlier, call, "problems")) }));
}

export function stopTests(): void {
  errand.stop();
  verdict.value = undefined;
}

async function judge(work: (earlier: Call[]) => Promise<Verdict>): Promise<void> {
  verdict.value = { kind: "waiting" };
  try {
    verdict.value = await work([{ call: "set_files", files: files.value }]);
  } catch (error) {
    if (!(error instanceof Stopped)) verdict.value = { kind: "failed", reason: (error as Error).message };
  }
}
