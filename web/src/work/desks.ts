// Keeps work in the browser. A desk is a set of files with its running world; a link opens on a desk of its own.

import { batch, computed, effect, signal } from "@preact/signals";
import { createStore, del, get, update, values } from "idb-keyval";
import type { File } from "../engine/protocol";
import { EMPTY_JOURNAL, type Journal } from "../engine/world";
import { storageFailure } from "../parts/storage";
import { journal } from "./commands";
import { files, history, log, notice, openPath, tutorialPage, worldName } from "./state";
import type { Entry } from "./log_entry";

export interface Desk {
  id: string;
  name: string;
  /** When it was last written. A tab that finds another value there knows that it is not alone. */
  stamp: number;
  /** The link that it came from. */
  link?: string;
  files: File[];
  worldName: string;
  journal: Journal;
  log: Entry[];
  history: string[];
  openPath?: string;
  tutorialPage: number;
}

export const desk = signal(blankDesk("My desk"));
export const desks = signal<Desk[]>([]);
export const storageTrouble = signal<string | undefined>(undefined);

// Two courses on one site each have their own.
const store = createStore(`askworld ${new URL(".", location.href).pathname}`, "desks");

const work = computed(() => ({
  files: files.value,
  worldName: worldName.value,
  journal: journal.value,
  log: log.value,
  history: history.value,
  openPath: openPath.value,
  tutorialPage: tutorialPage.value,
}));

export function blankDesk(name: string): Desk {
  const work = { files: [], worldName: "campus", journal: EMPTY_JOURNAL, log: [], history: [], tutorialPage: 0 };
  return { id: String(Math.random()), name, stamp: 0, ...work };
}

/** The latest first. */
export async function storedDesks(): Promise<Desk[]> {
  try {
    desks.value = (await values<Desk>(store)).sort((a, b) => b.stamp - a.stamp);
  } catch (error) {
    storageTrouble.value = explain(error);
  }
  return desks.value;
}

export function openDesk(chosen: Desk): void {
  batch(() => {
    desk.value = chosen;
    [files.value, worldName.value, journal.value] = [chosen.files, chosen.worldName, chosen.journal];
    [log.value, history.value] = [chosen.log, chosen.history];
    [openPath.value, tutorialPage.value] = [chosen.openPath, chosen.tutorialPage];
  });
  let isWaiting = false;
  effect(() => {
    if (work.value.journal.calls.length === 0 || isWaiting) return;
    isWaiting = true;
    writing = writing.then(() => {
      isWaiting = false;
      return write();
    });
  });
}

let writing = Promise.resolve();

async function write(): Promise<void> {
  const [mine, stamp] = [desk.peek(), Math.max(Date.now(), desk.peek().stamp + 1)];
  try {
    const written = { ...mine, ...work.peek(), stamp };
    await update<Desk>(mine.id, (stored) => (stored && stored.stamp !== mine.stamp ? stored : written), store);
    if ((await get<Desk>(mine.id, store))?.stamp === stamp) {
      [desk.value, storageTrouble.value] = [written, undefined];
      return;
    }
    desk.value = { ...mine, id: String(Math.random()), name: `${mine.name}, second tab`, link: undefined };
    notice.value = { text: `Another tab has changed this desk, so your work here goes on as “${desk.peek().name}”.` };
    await write();
    await storedDesks();
  } catch (error) {
    storageTrouble.value = explain(error);
  }
}

function explain(error: unknown): string {
  return `${storageFailure(error)}, so your work will be gone when you leave. Download it from the Files menu.`;
}

/** The page starts at the latest desk, so this stamps one and starts again. */
export async function moveTo(chosen: Desk): Promise<void> {
  await writing;
  await update<Desk>(chosen.id, (stored) => ({ ...(stored ?? chosen), stamp: Date.now() + 1 }), store);
  location.reload();
}

export async function deleteDesk(old: Desk): Promise<void> {
  await del(old.id, store);
  await storedDesks();
  const act = () => void update(old.id, () => old, store).then(storedDesks);
  notice.value = { text: `Deleted “${old.name}”.`, remedy: { label: "Put back", act } };
}
