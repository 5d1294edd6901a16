// Steps through a past command. It is run again in another engine, so the running world is left alone.

import { computed, signal } from "@preact/signals";
import { DEPTH, Engine, type ReplyOf } from "../engine/engine";
import type { Journal } from "../engine/journal";
import { compiled } from "../engine/module";
import type { Call, CodeStep, Reply } from "../engine/protocol";
import type { Entry } from "./log_entry";
import { panes, show } from "./panes";
import { files, log, openPath, ownFile } from "./state";

const MOST_KEPT = 30;

/** A command, with all the calls that lead up to it and then its own. */
export interface Subject {
  key: string;
  label: string;
  calls: Call[];
}

/** Where to open a run. Without one, it opens at its start. */
export type Opening =
  { at: "code"; number: number } | { at: "failure"; message?: string } | { at: "line"; file: string; line: number };

/** With none, the latest command is shown. */
export const chosenRun = signal<{ subject?: Subject; opening?: Opening } | undefined>(undefined);
/** What the editor marks. */
export const currentCode = signal<CodeStep | undefined>(undefined);

const hasEditor = computed(() => panes.value.left === "Editor");

/** What led up to the latest commands, which the journal forgets when it gives way to a save. */
const keptCalls = new Map<number, Call[]>();

export function keepCalls(entryId: number, earlier: Call[]): void {
  keptCalls.set(entryId, earlier);
  for (const id of [...keptCalls.keys()].slice(0, -MOST_KEPT)) keptCalls.delete(id);
}

export function canStep({ id, recall }: Entry, journal: Journal): boolean {
  return recall !== undefined && (keptCalls.has(id) || recall.edition === journal.edition);
}

export function subjectOf(entry: Entry | undefined, journal: Journal): Subject | undefined {
  if (!entry?.recall || !canStep(entry, journal)) return undefined;
  const earlier = keptCalls.get(entry.id) ?? journal.calls.slice(0, entry.recall.after);
  return { key: String(entry.id), label: entry.input ?? "main()", calls: [...earlier, entry.recall.call] };
}

export function latestSubject(journal: Journal): Subject | undefined {
  return subjectOf(
    log.value.findLast((it) => canStep(it, journal)),
    journal,
  );
}

/** Whether one of the files that it ran has been edited since. */
export function hasOldCode({ calls }: Subject, code: CodeStep[]): boolean {
  const given = calls.findLast((it) => it.call === "set_files")?.files ?? [];
  const edited = given.filter(({ path, text }) => ownFile(path)?.text !== text);
  return edited.some(({ path }) => code.some((it) => it.span.file === path));
}

export function stepThrough(subject: Subject | undefined, opening?: Opening): void {
  chosenRun.value = { subject, opening };
  if (opening && opening.at !== "line") show("Editor");
  show("Messages");
}

/** In the run that is shown, or else in the latest. */
export function stepToLine(file: string, line: number): void {
  stepThrough(chosenRun.value?.subject, { at: "line", file, line });
}

export function stepIntoTest(test: Omit<Extract<Call, { call: "open_test" }>, "call" | "depth">, label: string): void {
  const calls: Call[] = [
    { call: "set_files", files: files.value },
    { call: "open_test", depth: DEPTH, ...test },
  ];
  stepThrough({ key: `test ${Math.random()}`, label, calls }, { at: "failure" });
}

/** Turns an open editor to the file of the step. */
export function followInEditor({ span }: CodeStep): void {
  if (hasEditor.value && ownFile(span.file)) openPath.value = span.file;
}

let engine: Engine | undefined;
/** The calls that the engine has had. A later command usually needs only a few more. */
let made: Call[] = [];
let recorded: { key: string; stepping: ReplyOf<"stepping"> } | undefined;
let turn: Promise<unknown> = Promise.resolve();

function isSameCall(a: Call, b: Call | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

async function engineAt({ key, calls }: Subject): Promise<{ engine: Engine; stepping: ReplyOf<"stepping"> }> {
  if (!engine?.isAlive || !made.every((call, index) => isSameCall(call, calls[index]))) {
    engine?.stop();
    engine = new Engine(await compiled);
    made = [];
    recorded = undefined;
  }
  for (const call of calls.slice(made.length)) {
    made.push(call);
    recorded = undefined;
    await engine.send(call);
  }
  if (recorded?.key !== key) recorded = { key, stepping: await engine.ask({ call: "steps" }, "stepping") };
  return { engine, stepping: recorded.stepping };
}

/** Work that is no longer wanted when its turn comes is passed over. */
function inTurn<Result>(isWanted: () => boolean, work: () => Promise<Result>): Promise<Result | undefined> {
  const result = turn.then(() => (isWanted() ? work() : undefined));
  turn = result.catch(() => undefined);
  return result;
}

export function steppingOf(subject: Subject, isWanted: () => boolean): Promise<ReplyOf<"stepping"> | undefined> {
  return inTurn(isWanted, async () => (await engineAt(subject)).stepping);
}

export function askAbout<Kind extends Reply["reply"]>(
  subject: Subject,
  call: Call,
  kind: Kind,
  isWanted: () => boolean,
): Promise<ReplyOf<Kind> | undefined> {
  return inTurn(isWanted, async () => (await engineAt(subject)).engine.ask(call, kind));
}
