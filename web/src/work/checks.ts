// Runs transcripts and `check` beside the running world, which they leave alone.

import { computed, signal } from "@preact/signals";
import { DEPTH, Refused, Stopped, type ReplyOf } from "../engine/engine";
import { BackgroundEngine } from "../engine/background_engine";
import type { Call, Problem, Project, TestResult } from "../engine/protocol";
import { currentSources, haveChanged, project, suite, type Sources } from "./project";
import { files } from "./state";

export type TestsVerdict = { kind: "tests"; overlays: string[]; guests: string[] } & ReplyOf<"tests">;
export type Verdict =
  { kind: "waiting" } | TestsVerdict | { kind: "problems"; problems: Problem[] } | { kind: "failed"; reason: string };

export const verdict = signal<Verdict | undefined>(undefined);
const judged = signal<{ sources: Sources; suite?: string } | undefined>(undefined);

export const isVerdictStale = computed(() => {
  if (!judged.value || !verdict.value || verdict.value.kind === "waiting") return false;
  return haveChanged(judged.value.sources) || judged.value.suite !== suite.value;
});

const engine = new BackgroundEngine();

export function hasPassed({ error, failures }: TestResult): boolean {
  return error === null && failures.length === 0;
}

export function runTests({ overlays, guests }: Omit<Project, "world"> = project.value): Promise<void> {
  const call: Call = { call: "test", path: suite.value ?? ".", overlays, guests, depth: DEPTH };
  return judge(async (earlier) => ({ kind: "tests", overlays, guests, ...(await engine.run(earlier, call, "tests")) }));
}

/** By itself, as `askworld check FILE` does. */
export function checkFile(file: string): Promise<void> {
  const call: Call = { call: "check", project: { world: "empty", overlays: [], guests: [] }, file };
  return judge(async (earlier) => ({ kind: "problems", ...(await engine.run(earlier, call, "problems")) }));
}

export function stopTests(): void {
  engine.stop();
  verdict.value = undefined;
}

async function judge(work: (earlier: Call[]) => Promise<Verdict>): Promise<void> {
  verdict.value = { kind: "waiting" };
  judged.value = { sources: currentSources(), suite: suite.value };
  try {
    verdict.value = await work([{ call: "set_files", files: files.value }]);
  } catch (error) {
    if (error instanceof Stopped) return;
    const reason = error instanceof Refused ? error.problem.report : (error as Error).message;
    verdict.value = { kind: "failed", reason };
  }
}
