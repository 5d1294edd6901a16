// Does what the reader asks of the game, one thing at a time, and adds it to the story.

import { DEPTH, Refused, Stopped, Trapped } from "../engine/engine";
import type { Action, Line, Outcome, Wish } from "../engine/protocol";
import type { Runtime } from "../engine/worker";
import { EMPTY_JOURNAL, randomSeed, World, type Mishap } from "../engine/world";
import { download } from "../parts/download";
import { askToPersist } from "../parts/storage";
import { showFrames } from "../picture/projector";
import { newId, remark, write } from "./passages";
import { movedBy, routeOf, startingAt, stepsBetween, withLeg, type Route } from "./route";
import { addSave, keepProgress, markSeen, savesCalled, storeSave, unseenProgress, type Progress } from "./saves";
import { keepRouteToFile, routeToFile } from "./saves";
import { playSoundsIn, silence } from "./sounds";
import { game, history, isBusy, isOpen, scene, openDialog, story, view, waitingLines, wantedLine } from "./state";
import type { Save } from "./state";
import { storyLines } from "./story_lines";
import { asTranscript } from "./transcript";
import { recallThePast, redoMove, stepsDone, undoMove } from "./undo";

const MOST_HISTORY = 200;
const LARGEST_SAVE = 64 << 20;

let runtime: Runtime;
let world: World;
let travels = startingAt(undefined);
let turn: Promise<void> = Promise.resolve();
let turnsToCome = 0;
let giveLine: ((text: string | undefined) => void) | undefined;
/** What needs no keeping. A tab that is only looked at writes nothing, and so makes no other tab stale. */
let alreadyKept: Pick<Progress, "journal" | "story"> | undefined;
/** The name of the save that holds this tab's game while another edition has the progress. */
let sideSave: string | undefined;

/** Whatever is asked of the game before `starting` is ready waits its turn. */
export function start(starting: Promise<Runtime>): void {
  const opening = async () => {
    runtime = await starting;
    const kept = await unseenProgress();
    if (kept?.save.edition === game.edition) return goOnFrom(kept);
    world = new World(runtime, EMPTY_JOURNAL);
    await world.setFiles(Object.entries(game.files).map(([path, text]) => ({ path, text: text ?? "" })));
    await (kept ? takeOver(kept) : begin());
  };
  void queue(opening).then(() => (isOpen.value = true));
}

async function goOnFrom(kept: Progress, note?: string): Promise<void> {
  const mishaps: Mishap[] = [];
  world = new World(runtime, kept.journal, (mishap) => mishaps.push(mishap));
  story.value = kept.story;
  travels = kept.travels ?? startingAt(kept.save.route);
  const waiting = waitingLines.value.map((it) => it.text);
  history.value = [...new Set([...kept.history, ...waiting])];
  if (note) remark(note);
  markSeen(kept);
  sideSave = undefined;
  alreadyKept = { journal: world.journal, story: story.value };
  await world.wake().catch((error: unknown) => {
    if (mishaps.length === 0) throw error;
  });
  if (mishaps.length === 0) return;
  // The commands did not give the same game again, but the save holds it whole.
  const name = await addSave({ ...kept.save, name: "Where you left off" });
  travels = startingAt(undefined);
  await adopt(name, kept.save.text, kept.save.route);
}

/** Takes up what another tab has played since this one last looked. */
async function catchUp(): Promise<void> {
  const newer = await unseenProgress();
  if (newer?.save.edition !== game.edition) return;
  world.stop();
  await goOnFrom(newer, "The story went on in another tab, and this one has caught up.");
}

/** For when the reader comes back to this tab. */
export async function lookForNewerProgress(): Promise<void> {
  if (!isBusy.value && (await unseenProgress())) await queue(catchUp);
}

async function begin(): Promise<void> {
  const earlier = new Set(story.value);
  const worlds = [game.world, ...game.overlays];
  const seed = randomSeed();
  silence();
  const { outcome, passage } = await perform({ action: "begin", worlds, guests: game.guests, seed, depth: DEPTH });
  if (!outcome.ok) return;
  story.value = story.value.filter((it) => !earlier.has(it));
  travels = startingAt({ seed, edition: game.edition, passages: [passage] });
}

async function takeOver(kept: Progress): Promise<void> {
  history.value = [...new Set([...kept.history, ...history.value])];
  await begin();
  const outcome = await world.run({ action: "adopt", save: kept.save.text, is_own: true }).catch(() => undefined);
  if (outcome?.ok) {
    // Otherwise one undo would lead to the new edition's opening.
    await world.run({ action: "forget_history" });
    silence();
    travels = startingAt(kept.save.route);
    story.value = kept.story;
    remark(`This is a new edition, and it goes on from where you were.${caveat(outcome)}`);
  } else {
    await addSave({ ...kept.save, name: "From the earlier edition" });
    remark(
      "This is a new edition, and your progress does not fit it, so the story starts again. The old game is under Saves.",
    );
  }
  markSeen(kept);
}

/** The engine has a note for each edit that a world already under way could not take in. */
function caveat(outcome: Outcome): string {
  return outcome.lines.some((it) => it.kind === "note") ? " Some of its changes will show only if you restart." : "";
}

export function enter(text: string): void {
  if (giveLine) return giveLine(text);
  if (!text.trim() && !isBusy.value && !scene.value?.question) return;
  if (text.trim()) history.value = [...history.value.filter((it) => it !== text), text].slice(-MOST_HISTORY);
  const line = { text };
  waitingLines.value = [...waitingLines.value, line];
  void inTurn(async () => {
    // A `read_line` may have taken it for its answer.
    if (waitingLines.value[0] !== line) return;
    takeWaitingLine();
    if (!text.trim() && !scene.value?.question) return;
    void askToPersist();
    const before = world.survey;
    const { outcome, passage } = await perform({ action: "command", text }, text);
    if (outcome.wish) await grant(outcome.wish);
    else travels = withLeg(travels, { passage, steps: stepsBetween(before, world.survey) });
  });
}

function takeWaitingLine(): string | undefined {
  const [first, ...rest] = waitingLines.value;
  waitingLines.value = rest;
  return first?.text;
}

export function requestAction(wish: Wish): void {
  giveLine?.(undefined);
  void inTurn(() => grant(wish));
}

async function grant(wish: Wish): Promise<void> {
  switch (wish.wish) {
    case "undo":
    case "redo":
      return travel(wish.wish);
    case "save":
      return saveAs(wish.name);
    case "restore":
      return restore(wish.name);
    case "restart": {
      const name = await addSave(await currentSave("Before restarting"));
      await begin();
      return remark(`Your earlier game is under Saves, as “${name}”.`);
    }
    case "quit": {
      const isOver = scene.value?.tappable?.status.fate !== null;
      const advice = isOver ? "Type undo or restart to play on." : "Or just play on.";
      return remark(`You can close this page whenever you like. ${advice}`);
    }
    case "transcript":
      return download(`${game.title}.transcript`, asTranscript(routeOf(travels), story.value));
    case "prompt":
      return remark("That is not something you can do in the story. Type help for the verbs.");
  }
}

async function travel(way: "undo" | "redo"): Promise<void> {
  await recallThePast(world);
  const before = stepsDone(world);
  const moving = way === "undo" ? undoMove(world) : redoMove(world);
  const outcome = await moving.finally(() => (travels = movedBy(travels, stepsDone(world) - before)));
  if (!outcome) return remark(`There is nothing to ${way}.`);
  silence();
  // In a board game, the room is beside the point.
  const { question } = await world.ask({ call: "scene", has_taps: false }, "scene");
  const room = outcome.ok && question === null ? await surroundings() : [];
  write({ id: newId(), lines: [...storyLines(outcome).map(withoutColon), ...room] });
}

/** The engine names an undone restore as its prompt would, with a colon. */
function withoutColon(line: Line): Line {
  return line.kind === "output" ? { ...line, text: line.text.replace(/^(\w+: ):/, "$1") } : line;
}

/** Where the player is, for after a jump to another moment. */
async function surroundings(): Promise<Line[]> {
  return storyLines(await world.run({ action: "look" }));
}

async function saveAs(name: string | null): Promise<void> {
  void askToPersist();
  const save = await currentSave(name);
  if (name === null) return remark(`Saved as “${await addSave(save)}”.`);
  const isReplacing = (await savesCalled(name)).some((it) => it.name === name);
  await storeSave(save);
  remark(`Saved as “${name}”${isReplacing ? ", in place of the earlier save of that name" : ""}.`);
}

async function restore(name: string | null): Promise<void> {
  if (name !== null) {
    const [found, another] = await savesCalled(name);
    if (found && !another) return adopt(found.name, found.text, found.route);
    remark(`There is ${found ? "more than one" : "no"} save called “${name}”.`);
  }
  openDialog.value = "saves";
}

async function adopt(
  name: string,
  save: string,
  route: Route | undefined,
  origin: "kept" | "file" = "kept",
): Promise<void> {
  const outcome = await world.run({ action: "adopt", save, is_own: origin === "kept" });
  const problem = outcome.lines.find((it) => it.kind === "problem");
  if (!outcome.ok) return remark(`“${name}” does not fit this game, so nothing has changed.`, problem);
  silence();
  travels = withLeg(travels, { jumpTo: route, steps: 1 });
  const restored: Line = { kind: "note", text: `Restored “${name}”.${caveat(outcome)}` };
  write({ id: newId(), lines: [restored, ...(await surroundings())] });
}

export function restoreFile(file: File): void {
  void inTurn(async () => {
    if (file.size > LARGEST_SAVE) return remark(`“${file.name}” is too large to be a save.`);
    const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
    const { text } = await world.ask({ call: "decode", bytes }, "text");
    await adopt(file.name, text, await routeToFile(text), "file");
  });
}

export function downloadSave(): void {
  void inTurn(async () => {
    const save = await currentSave(null);
    await keepRouteToFile(save);
    download(`${game.title}.json`, save.text);
  });
}

export function stop(): void {
  if (giveLine) giveLine(undefined);
  else if (isOpen.value && isBusy.value) world.stop();
}

async function currentSave(name: string | null): Promise<Save> {
  const { text } = await world.ask({ call: "save" }, "text");
  const status = scene.value?.tappable?.status;
  const usual = `${status?.place ?? game.title}, turn ${String(status?.turns ?? 0)}`;
  const place = status?.place ?? null;
  return { name: name ?? usual, place, time: Date.now(), edition: game.edition, text, route: routeOf(travels) };
}

/** The passage that it answers has all that the engine said, and not only what the story shows. */
async function perform(action: Action, input?: string) {
  const id = newId();
  let linesHeard = 0;
  const tell = (outcome: Outcome) => {
    write({ id, input, lines: storyLines(outcome) });
    // After each `read_line`, the command is told again from its start.
    playSoundsIn(outcome.lines.slice(linesHeard));
    linesHeard = outcome.lines.length;
  };
  write({ id, input, lines: [] });
  const { outcome } = await world.converse(action, async (asking, prompt) => {
    tell(asking);
    return takeWaitingLine() ?? (await askForLine(prompt));
  });
  tell(outcome);
  showFrames(outcome.frames);
  return { outcome, passage: { id, input, lines: outcome.lines } };
}

async function askForLine(prompt: string): Promise<string> {
  // A story may ask before its opening is over.
  isOpen.value = true;
  wantedLine.value = prompt;
  const text = await new Promise<string | undefined>((resolve) => {
    giveLine = (text) => {
      giveLine = undefined;
      resolve(text);
    };
  });
  wantedLine.value = undefined;
  if (text === undefined) throw new Stopped();
  return text;
}

function inTurn(work: () => Promise<void>): Promise<void> {
  return queue(async () => {
    await catchUp().catch(explain);
    await work();
  });
}

function queue(work: () => Promise<void>): Promise<void> {
  turnsToCome++;
  isBusy.value = true;
  turn = turn.then(async () => {
    await work().catch(explain);
    // A Stop that comes just too late for its command must not leave the turn unkept.
    await settle().catch(settle).catch(explain);
    turnsToCome--;
    isBusy.value = turnsToCome > 0;
  });
  return turn;
}

async function settle(): Promise<void> {
  await showScene();
  if (world.journal === alreadyKept?.journal && story.value === alreadyKept.story) return;
  const save = await currentSave(null);
  const progress = { journal: world.journal, save, story: story.value, history: history.value, travels };
  const result = await keepProgress(progress);
  if (result === "kept") alreadyKept = progress;
  if (result === "overtaken") await keepAside(save);
}

async function showScene(): Promise<void> {
  const shown = world.ask({ call: "scene", has_taps: game.taps }, "scene");
  // A script's error in working out the taps is no reason to lose the turn.
  const now = await shown.catch(() => world.ask({ call: "scene", has_taps: false }, "scene"));
  view.value = world.survey;
  scene.value = { ...now, can_undo: stepsDone(world) > now.trailing_reports };
}

/** Another tab moved in the middle of this one's turn, or plays another edition. Both games are kept. */
async function keepAside(save: Save): Promise<void> {
  // Two tabs that open at once have played nothing.
  if (!isOpen.value) return catchUp().then(showScene);
  if (sideSave !== undefined) return storeSave({ ...save, name: sideSave });
  const name = await addSave({ ...save, name: "From a second tab" });
  sideSave = name;
  await catchUp();
  await showScene();
  remark(`Another tab has newer progress, so what you played in this one goes under Saves, as “${name}”.`);
}

function explain(error: unknown): void {
  if (error instanceof Refused) write({ id: newId(), lines: [{ kind: "problem", ...error.problem }] });
  else if (error instanceof Stopped || error instanceof Trapped) remark(`${error.message} The story is as it was.`);
  else remark(String(error));
}
