// Does what the user asks of the running world, one thing at a time, and writes it in the log.

import { batch, signal } from "@preact/signals";
import { Stopped, Trapped, type ReplyOf } from "../engine/engine";
import type { Action, Call, File, Line, Problem, Reply, Survey } from "../engine/protocol";
import { EMPTY_JOURNAL, World, type Journal, type Mishap } from "../engine/world";
import type { Runtime } from "../engine/worker";
import { showFrames } from "../picture/projector";
import { putFile } from "./files";
import { files, history, inspected, isBusy, log, notice, survey, wantedLine, worldName } from "./state";
import { ID_SCHEME, type Entry } from "./log_entry";
import { rescue } from "./mishap";
import { chosenRun, keepCalls } from "./stepping";
import { afterForgetting, afterMove, afterNewStep, boardAt, isMove, renumbered, travelNote } from "./undone";

const MOST_ENTRIES = 200;
const MOST_LINES = 3000;
const MOST_HISTORY = 500;

export const journal = signal(EMPTY_JOURNAL);
/** What has been entered and has not had its turn: the engine is busy, or no world is open yet. */
export const waitingLines = signal<string[]>([]);
/** The files as the running world's engine has them. */
export const savedFiles = signal<File[] | undefined>(undefined);

let runtime: Runtime;
let world: World;
let turn: Promise<unknown> = Promise.resolve();
/** Stop cancels whatever a button asked for before it, and the rest of a paste. */
let stops = 0;
let giveLine: ((text: string | undefined) => void) | undefined;

export function adopt(compiled: Runtime, kept: Journal): Promise<void> {
  runtime = compiled;
  return inTurn(async () => {
    const given = kept.calls.findLast((it) => it.call === "set_files")?.files;
    savedFiles.value = JSON.stringify(given) === JSON.stringify(files.value) ? files.value : undefined;
    world = new World(runtime, kept, tellOfMishap);
    await world.wake();
  });
}

export function ask<Kind extends Reply["reply"]>(call: Call, kind: Kind): Promise<ReplyOf<Kind>> {
  return world.ask(call, kind);
}

/** Runs what was typed or pasted, which may be several commands. */
export function enter(text: string): Promise<void> {
  if (giveLine) {
    giveLine(text);
    return Promise.resolve();
  }
  if (text.trim()) history.value = [...history.value.filter((it) => it !== text), text].slice(-MOST_HISTORY);
  waitingLines.value = [...waitingLines.value, text];
  return inTurn(runWaitingText);
}

async function runWaitingText(): Promise<void> {
  const text = world.survey && takeWaitingText();
  if (text === undefined) return;
  const lines = text.split("\n");
  const stopsBefore = stops;
  while (lines.length > 0 && stops === stopsBefore) {
    let command = lines.shift() ?? "";
    while (lines.length > 0 && (await ask({ call: "suggest", line: command }, "suggestions")).is_unfinished) {
      command += `\n${lines.shift() ?? ""}`;
    }
    if (command.trim() || !text.includes("\n")) await runLine(command, lines);
  }
}

function takeWaitingText(): string | undefined {
  const [first, ...rest] = waitingLines.value;
  waitingLines.value = rest;
  return first;
}

/** Runs Rhai for a button, even in the middle of a game. */
export function evaluate(code: string): Promise<void> {
  return inTurn(() => {
    const isInGame = world.survey?.has_player || world.survey?.has_question;
    return runLine(isInGame ? `:eval ${code}` : code, []);
  });
}

/** Starts the world's game, unless one has started by the time that its turn comes. */
export function startGame(args: string[] = []): Promise<void> {
  return inTurn(async () => {
    await takeInEdits();
    if (world.survey?.has_main) await perform({ action: "main", args });
    else if (world.survey?.can_play) await perform({ action: "play" });
  });
}

/** As `enter`, for a button: it is no part of the history, and no answer to a `read_line`. */
export function command(text: string): Promise<void> {
  return inTurn(() => runLine(text, []));
}

/** For a click on a picture: as `enter`, but it is no part of the history. */
export function click(line: string): Promise<void> {
  return giveLine ? enter(line) : command(line);
}

export function act(action: Action, input?: string): Promise<void> {
  return inTurn(async () => {
    await takeInEdits();
    await perform(action, input);
  });
}

export function reload(): Promise<void> {
  return inTurn(takeInEdits);
}

export function report(problems: Problem[]): void {
  write({ id: nextId(), prompt: "", lines: problems.map((problem) => ({ kind: "problem", ...problem })) });
}

export function stop(): void {
  stops += 1;
  if (giveLine) giveLine(undefined);
  else world.stop();
}

export function replaceWorld(name: string, action: Action): Promise<void> {
  giveLine?.(undefined);
  return inTurn(async () => {
    const old = { journal: world.journal, name: worldName.value, log: log.value, done: world.survey?.done };
    await giveFiles();
    const outcome = await world.run(action);
    if (!outcome.ok) return write({ id: nextId(), prompt: "", lines: outcome.lines });
    const opened: Line = { kind: "note", text: `Opened ${name}.` };
    batch(() => {
      // The log of a world that could not be rebuilt is all that is left of it.
      const kept = old.done === undefined ? old.log : [];
      log.value = [...kept, { id: nextId(), prompt: "", lines: [opened, ...outcome.lines] }];
      worldName.value = name;
      inspected.value = undefined;
      chosenRun.value = undefined;
    });
    if (!old.done) return;
    const goBack = () => {
      world.stop();
      worldName.value = old.name;
      log.value = old.log;
      void adopt(runtime, old.journal);
    };
    const text = old.name === name ? `The earlier run of ${name} is closed.` : `${old.name} is closed.`;
    notice.value = { text, remedy: { label: "Go back to it", act: goBack } };
  });
}

function inTurn(work: () => Promise<void>): Promise<void> {
  const stopsBefore = stops;
  const result = turn.then(async () => {
    if (stops !== stopsBefore) return;
    isBusy.value = true;
    await work().catch(async (error: unknown) => {
      write({ id: nextId(), prompt: "", lines: [{ kind: "note", text: explain(error) }] });
      await world.wake().catch(() => undefined);
    });
    batch(() => {
      isBusy.value = false;
      survey.value = world.survey;
      journal.value = world.journal;
    });
  });
  turn = result.then(() => {
    // Their own turns may have been cancelled, or have come before there was a world.
    if (waitingLines.value.length > 0 && world.survey) void inTurn(runWaitingText);
  });
  return result;
}

function tellOfMishap(mishap: Mishap): void {
  const { files, note } = rescue(mishap);
  batch(() => {
    for (const file of files) putFile(file);
    log.value = log.value.map((it) => ({ ...it, idScheme: undefined, moment: undefined }));
    write({ id: nextId(), prompt: "", lines: [note] });
  });
}

function explain(error: unknown): string {
  const hasHalted = error instanceof Stopped || error instanceof Trapped;
  return hasHalted ? `${error.message} The world is as it was.` : String(error);
}

async function runLine(text: string, typedAhead: string[]): Promise<void> {
  await giveFiles();
  await perform({ action: "line", text }, text, typedAhead);
}

async function giveFiles(): Promise<boolean> {
  const current = files.value;
  if (savedFiles.value === current) return false;
  await world.setFiles(current);
  savedFiles.value = current;
  return true;
}

async function takeInEdits(): Promise<void> {
  if ((await giveFiles()) && world.survey) await perform({ action: "reload" });
}

async function perform(action: Action, input?: string, typedAhead: string[] = []): Promise<void> {
  const before = world.survey;
  const entry: Entry = { id: nextId(), prompt: before?.prompt ?? "", input, lines: [], idScheme: ID_SCHEME };
  const { edition, calls } = world.journal;
  write(entry);
  const { outcome, answers } = await world.converse(action, async ({ lines }, prompt) => {
    write({ ...entry, lines });
    return typedAhead.shift() ?? takeWaitingText() ?? lineFromUser(prompt);
  });
  const recall: Entry["recall"] = { edition, after: calls.length, call: { call: "run", action, answers } };
  if (outcome.has_steps) keepCalls(entry.id, calls);
  const after = world.survey;
  const hasMoved = before && after && isMove(action, before, after);
  const sequel = hasMoved ? await describeMove(action, before, after) : [];
  batch(() => {
    if (before) log.value = renumbered(log.value, before.done);
    if (hasMoved) log.value = afterMove(log.value, after.done);
    else if (before?.timeline.length && after?.timeline.length === 0) log.value = afterForgetting(log.value);
    else if (after?.done !== before?.done) log.value = afterNewStep(log.value);
    write({
      ...entry,
      lines: [...outcome.lines, ...sequel],
      recall: outcome.has_steps ? recall : undefined,
      moment: hasMoved ? undefined : after?.done,
    });
    if (outcome.has_steps) chosenRun.value = undefined;
    outcome.written.forEach(putFile);
    showFrames(outcome.frames);
  });
}

/** Says where a move along the timeline has led, and shows a game as it now stands. */
async function describeMove(action: Action, before: Survey, after: Survey): Promise<Line[]> {
  const notes = action.action === "travel" ? [travelNote(before, after)] : [];
  if (after.has_question) return [...notes, ...boardAt(log.value, after.done)];
  if (!after.has_player) return notes;
  // The move is made, so a look that fails or is stopped must not hide it.
  const look = await ask({ call: "run", action: { action: "look" }, answers: [] }, "ran").catch(() => undefined);
  return look?.ok ? [...notes, ...look.lines] : notes;
}

async function lineFromUser(prompt: string): Promise<string> {
  wantedLine.value = prompt;
  const text = await new Promise<string | undefined>((resolve) => (giveLine = resolve));
  giveLine = undefined;
  wantedLine.value = undefined;
  if (text === undefined) throw new Stopped();
  return text;
}

let lastId = Date.now();
function nextId(): number {
  return ++lastId;
}

function write(entry: Entry): void {
  if (entry.input === undefined && entry.lines.length === 0) return;
  const entries = [...log.value.filter((it) => it.id !== entry.id), entry].slice(-MOST_ENTRIES);
  let lines = entries.reduce((sum, it) => sum + it.lines.length, 0);
  while (lines > MOST_LINES && entries.length > 1) lines -= entries.shift()?.lines.length ?? 0;
  log.value = entries;
}
