// Does what the reader asks of the game, one thing at a time, and adds it to the story.

import { DEPTH, Refused, Stopped, Trapped } from "../engine/engine";
import type { Action, Line, Outcome, Wish } from "../engine/protocol";
import type { Runtime } from "../engine/worker";
import { EMPTY_JOURNAL, randomSeed, World } from "../engine/world";
import { download } from "../parts/download";
import { fetchSaves, keepProgress, keptProgress, storeSave, type Progress } from "./saves";
import { game, history, isBusy, saves, scene, openDialog, story, wantedLine, type Passage, type Save } from "./state";

const MOST_PASSAGES = 2000;
const MOST_HISTORY = 200;
const LARGEST_SAVE = 64 << 20;

let world: World;
let turn: Promise<void> = Promise.resolve();
let giveLine: ((text: string | undefined) => void) | undefined;

export function start(runtime: Runtime): Promise<void> {
  return inTurn(async () => {
    const [kept] = await Promise.all([keptProgress(), fetchSaves()]);
    const isSameEdition = kept?.save.edition === game.edition;
    world = new World(runtime, isSameEdition ? kept.journal : EMPTY_JOURNAL);
    [story.value, history.value] = [kept?.story ?? [], kept?.history ?? []];
    if (isSameEdition) return world.wake();
    await world.setFiles(Object.entries(game.files).map(([path, text]) => ({ path, text: text ?? "" })));
    if (kept) await takeOver(kept);
    else await begin();
  });
}

async function begin(): Promise<void> {
  story.value = [];
  await perform({ action: "begin", worlds: [game.world, ...game.overlays], seed: randomSeed(), depth: DEPTH });
}

async function takeOver(kept: Progress): Promise<void> {
  await begin();
  const outcome = await world.run({ action: "adopt", save: kept.save.text });
  if (outcome.ok) {
    story.value = kept.story;
    return remark(`This is a new edition, and it goes on from where you were.${caveat(outcome)}`);
  }
  await storeSave({ ...kept.save, name: "From the earlier edition" });
  remark(
    "This is a new edition, and your progress does not fit it, so the story starts again. The old game is under Saves.",
  );
}

/** The engine has a note for each edit that a world already under way could not take in. */
function caveat(outcome: Outcome): string {
  return outcome.lines.some((it) => it.kind === "note") ? " Some of its changes will show only if you restart." : "";
}

export function enter(text: string): void {
  if (giveLine) return giveLine(text);
  if (!text.trim() && !scene.value?.question) return;
  history.value = [...history.value.filter((it) => it !== text), text].slice(-MOST_HISTORY);
  void inTurn(async () => {
    const { wish } = await perform({ action: "command", text }, text);
    if (wish) await grant(wish);
  });
}

export function requestAction(wish: Wish): void {
  giveLine?.(undefined);
  void inTurn(() => grant(wish));
}

async function grant(wish: Wish): Promise<void> {
  switch (wish.wish) {
    case "undo":
    case "redo":
      return void (await perform({ action: "line", text: `:${wish.wish}` }));
    case "save": {
      const save = await currentSave(wish.name);
      await storeSave(save);
      return remark(`Saved as “${save.name}”.`);
    }
    case "restore": {
      const named = saves.value.find((it) => it.name.toLowerCase() === wish.name?.toLowerCase());
      if (named) return adopt(named.name, named.text);
      if (wish.name !== null) remark(`There is no save called “${wish.name}”.`);
      openDialog.value = "saves";
      return;
    }
    case "restart":
      if (scene.value?.can_undo) await storeSave(await currentSave("Before the last restart"));
      return begin();
    case "quit":
      return remark("You can close this page whenever you like. Type undo or restart to play on.");
    case "prompt":
      return remark("That is not something you can do in the story. Type help for the verbs.");
  }
}

async function adopt(name: string, save: string): Promise<void> {
  const outcome = await world.run({ action: "adopt", save });
  const problem = outcome.lines.find((it) => it.kind === "problem");
  if (!outcome.ok) return remark(`“${name}” does not fit this game, so nothing has changed.`, problem);
  remark(`Restored “${name}”.${caveat(outcome)}`);
}

export function restoreFile(file: File): void {
  void inTurn(async () => {
    if (file.size > LARGEST_SAVE) return remark(`“${file.name}” is too large to be a save.`);
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
    await adopt(file.name, (await world.ask({ call: "decode", bytes }, "text")).text);
  });
}

export function downloadSave(): void {
  void inTurn(async () => download(`${game.title}.json`, (await currentSave(null)).text));
}

export function stop(): void {
  if (giveLine) giveLine(undefined);
  else world.stop();
}

async function currentSave(name: string | null): Promise<Save> {
  const { text } = await world.ask({ call: "save" }, "text");
  const status = scene.value?.tappable?.status;
  const usual = `${status?.place ?? game.title}, turn ${String(status?.turns ?? 0)}`;
  return { name: name ?? usual, place: status?.place ?? null, time: Date.now(), edition: game.edition, text };
}

async function perform(action: Action, input?: string): Promise<Outcome> {
  const id = ++lastId;
  write({ id, input, lines: [] });
  const { outcome } = await world.converse(action, async ({ lines }, prompt) => {
    write({ id, input, lines });
    wantedLine.value = prompt;
    const text = await new Promise<string | undefined>((resolve) => (giveLine = resolve));
    [giveLine, wantedLine.value] = [undefined, undefined];
    if (text === undefined) throw new Stopped("Stopped.");
    return text;
  });
  // The runtime's own notes are for an author at a prompt.
  write({ id, input, lines: outcome.lines.filter((it) => it.kind !== "note") });
  return outcome;
}

function inTurn(work: () => Promise<void>): Promise<void> {
  return (turn = turn.then(async () => {
    isBusy.value = true;
    await work().catch(explain);
    await settle().catch(explain);
    isBusy.value = false;
  }));
}

async function settle(): Promise<void> {
  const shown = world.ask({ call: "scene", has_taps: game.taps }, "scene");
  // A script's error in working out the taps is no reason to lose the turn.
  scene.value = await shown.catch(() => world.ask({ call: "scene", has_taps: false }, "scene"));
  const save = await currentSave(null);
  await keepProgress({ journal: world.journal, save, story: story.value, history: history.value });
}

function explain(error: unknown): void {
  if (error instanceof Refused) write({ id: ++lastId, lines: [{ kind: "problem", ...error.problem }] });
  else if (error instanceof Stopped || error instanceof Trapped) remark(`${error.message} The story is as it was.`);
  else remark(String(error));
}

function remark(text: string, problem?: Line): void {
  const why: Line[] = problem?.kind === "problem" ? [{ kind: "note", text: `(${problem.message})` }] : [];
  write({ id: ++lastId, lines: [{ kind: "note", text }, ...why] });
}

let lastId = Date.now();

function write(passage: Passage): void {
  const others = story.value.filter((it) => it.id !== passage.id);
  story.value =
    passage.input === undefined && passage.lines.length === 0 ? others : [...others, passage].slice(-MOST_PASSAGES);
}
