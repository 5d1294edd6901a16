// Keeps work in the browser. A desk is a project with its files and its running world.
// A tab writes only over the very desk that it read. If another tab has written since, it goes on with a copy.

import { batch, computed, effect, signal } from "@preact/signals";
import { createStore, del, get, update, values } from "idb-keyval";
import type { File } from "../engine/protocol";
import { EMPTY_JOURNAL, type Journal } from "../engine/world";
import { askToPersist, storageFailure } from "../parts/storage";
import { bin, binDesk, binFamily, discard, type BinnedDesk } from "./bin";
import { isClockRunning } from "./clock";
import { journal } from "./commands";
import { folder, type LinkedFolder } from "./folder";
import type { Entry } from "./log_entry";
import { progress, type StepProgress } from "./progress";
import { chosenProject, chosenSuite, type StoredProject } from "./project";
import { files, history, log, notice, openPath, storageTrouble, tell, tutorialPage, worldName } from "./state";

const WRITE_PAUSE_MS = 700;

/** What two tabs can disagree about. Released desks lack the optional fields, here and below. */
interface Work {
  files: File[];
  project?: StoredProject;
  suite?: string;
  folder?: LinkedFolder;
  worldName: string;
  journal: Journal;
  log: Entry[];
  history: string[];
  progress?: StepProgress[];
}

/** Where the user was looking, which is never worth a copy of the desk. */
interface View {
  openPath?: string;
  tutorialPage: number;
}

export interface Desk extends Work, View {
  id: string;
  name: string;
  /** When its work last changed. A tab that finds another value there knows that it is not alone. */
  stamp: number;
  /** When it was last chosen from the menu. */
  chosen?: number;
  /** The link that it came from. */
  link?: string;
  /** The name of the built-in lesson that it is for. */
  lesson?: string;
  /** The id of the desk that it is a copy of, whose binned files it shares. */
  family?: string;
}

/** As it was last read or written. */
export const desk = signal(blankDesk("My desk"));
export const desks = signal<Desk[]>([]);

// Two courses on one site each have their own.
const STORE_NAME = `askworld ${new URL(".", location.href).pathname}`;
const store = createStore(STORE_NAME, "desks");

const work = computed((): Work => ({
  files: files.value,
  project: chosenProject.value,
  suite: chosenSuite.value,
  folder: folder.value,
  worldName: worldName.value,
  journal: journal.value,
  log: log.value,
  history: history.value,
  progress: progress.value,
}));
const view = computed((): View => ({ openPath: openPath.value, tutorialPage: tutorialPage.value }));

let writing = Promise.resolve();

export function blankDesk(name: string): Desk {
  const work = { files: [], worldName: "campus", journal: EMPTY_JOURNAL, log: [], history: [], tutorialPage: 0 };
  return { id: newId(), name, stamp: 0, ...work };
}

function newId(): string {
  return String(Math.random());
}

export function currentDesk(): Desk {
  return { ...desk.peek(), ...work.peek(), ...view.peek() };
}

/** The latest first. */
export async function storedDesks(): Promise<Desk[]> {
  const lastUsed = (it: Desk) => Math.max(it.stamp, it.chosen ?? 0);
  try {
    desks.value = (await values<Desk>(store)).sort((a, b) => lastUsed(b) - lastUsed(a));
  } catch (error) {
    storageTrouble.value = explain(error);
  }
  return desks.value;
}

/** The desk that this tab had before the page was reloaded. */
export function tabsDeskId(): string | undefined {
  try {
    return sessionStorage.getItem(STORE_NAME) ?? undefined;
  } catch {
    return undefined;
  }
}

function setTabsDesk({ id }: Desk): void {
  try {
    sessionStorage.setItem(STORE_NAME, id);
  } catch {
    // The tab will start at the latest desk.
  }
}

export function openDesk(chosen: Desk): void {
  setTabsDesk(chosen);
  batch(() => {
    desk.value = chosen;
    binFamily.value = chosen.family ?? chosen.id;
    files.value = chosen.files;
    chosenProject.value = chosen.project;
    chosenSuite.value = chosen.suite;
    folder.value = chosen.folder;
    worldName.value = chosen.worldName;
    journal.value = chosen.journal;
    log.value = chosen.log;
    history.value = chosen.history;
    progress.value = chosen.progress;
    openPath.value = chosen.openPath;
    tutorialPage.value = chosen.tutorialPage;
  });
}

export function storeEveryChange(): void {
  let isWaiting = false;
  effect(() => {
    const now = { ...work.value, ...view.value };
    if (now.journal.calls.length === 0 || isWaiting) return;
    isWaiting = true;
    writing = writing.then(async () => {
      // A fast clock would otherwise spend much of its time storing the desk.
      if (isClockRunning.peek()) await new Promise((resolve) => setTimeout(resolve, WRITE_PAUSE_MS));
      isWaiting = false;
      return write();
    });
  });
}

function hasUnstoredWork(): boolean {
  const now = work.peek();
  // A released desk is given its project when it opens, which is no change by the user.
  const stored = { ...desk.peek(), project: desk.peek().project ?? now.project };
  return (Object.keys(now) as (keyof Work)[]).some((key) => now[key] !== stored[key]);
}

async function write(): Promise<void> {
  try {
    if (hasUnstoredWork()) await writeWork();
    else await amend(desk.peek(), view.peek());
  } catch (error) {
    storageTrouble.value = explain(error);
  }
}

async function writeWork(): Promise<void> {
  const mine = currentDesk();
  let written: Desk | undefined;
  const unlessNewer = (stored: Desk | undefined) => {
    if (stored && stored.stamp !== mine.stamp) return stored;
    written = { ...mine, name: stored?.name ?? mine.name, stamp: Math.max(Date.now(), mine.stamp + 1) };
    return written;
  };
  await update(mine.id, unlessNewer, store);
  if (!written) return goOnWithCopy(mine);
  desk.value = written;
  storageTrouble.value = undefined;
  if (written.files.length > 0) void askToPersist();
}

async function goOnWithCopy(mine: Desk): Promise<void> {
  desk.value = copyOf(mine, `${mine.name}, second tab`);
  folder.value = undefined;
  setTabsDesk(desk.value);
  await writeWork();
  notice.value = { text: `Another tab has changed this desk, so your work here goes on as “${desk.value.name}”.` };
  await storedDesks();
}

function copyOf(original: Desk, name: string): Desk {
  return { ...original, id: newId(), name, family: original.family ?? original.id, link: undefined, folder: undefined };
}

/** Changes what is not work, and leaves the stamp alone. */
function amend(target: Desk, changes: Partial<View & Pick<Desk, "name" | "chosen">>): Promise<void> {
  return update<Desk>(target.id, (stored) => ({ ...(stored ?? target), ...changes }), store);
}

function explain(error: unknown): string {
  return `${storageFailure(error)}, so your work will be gone when you leave. Download it from the Files menu.`;
}

/** This desk as another tab has left it, if that is newer and nothing here would be lost by taking it. */
export async function newerDesk(): Promise<Desk | undefined> {
  await writing;
  const stored = (await storedDesks()).find((it) => it.id === desk.value.id);
  return stored && stored.stamp > desk.value.stamp && !hasUnstoredWork() ? stored : undefined;
}

/** Stores a new desk, and makes any desk the latest. */
export function markChosen(target: Desk): Promise<void> {
  return amend(target, { chosen: Date.now() });
}

export async function moveTo(target: Desk): Promise<void> {
  await writing;
  if (storageTrouble.value) throw new Error("This desk could not be stored, so leaving it would lose your work.");
  await markChosen(target);
  setTabsDesk(target);
  location.reload();
}

export async function renameDesk(name: string): Promise<void> {
  await writing;
  desk.value = { ...desk.value, name };
  await amend(desk.value, { name });
}

export async function deleteDesk({ id, name }: Desk): Promise<void> {
  // The menu's copy may be older than what another tab has written.
  const latest = await get<Desk>(id, store);
  if (latest && !(await binDesk(latest, "deleted"))) {
    if (!confirm(`The bin has no room for “${name}”. Delete it for good?`)) return;
  }
  await del(id, store);
  await storedDesks();
  const binned = bin.value.find((it): it is BinnedDesk => it.kind === "desk" && it.desk === latest);
  const remedy = binned && { label: "Put back", act: () => void putDeskBack(binned) };
  notice.value = { text: `Deleted “${name}”.`, remedy };
}

/** Never over a desk that is in use: that one gets a copy beside it. */
export async function putDeskBack(binned: BinnedDesk): Promise<void> {
  try {
    const isInUse = (await get<Desk>(binned.desk.id, store)) !== undefined;
    const restored = isInUse ? copyOf(binned.desk, `${binned.desk.name}, earlier`) : binned.desk;
    await amend(restored, {});
    await discard([binned]);
    await storedDesks();
    const remedy = { label: "Go to it", act: () => void moveTo(restored).catch(tell) };
    notice.value = { text: `“${restored.name}” is under Desks.`, remedy };
  } catch (error) {
    notice.value = { text: `${storageFailure(error)}, so the desk stays in the bin.` };
  }
}
