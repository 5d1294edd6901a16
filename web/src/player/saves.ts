// Keeps a game's progress and its named saves in the browser. Every edition of one game shares a shelf.

import { createStore, del, get, set, values } from "idb-keyval";
import type { Journal } from "../engine/world";
import { storageFailure } from "../parts/storage";
import { game, saves, storageTrouble, type Passage, type Save } from "./state";

export interface Progress {
  /** The journal brings back undo too, but only in this edition. A later one takes the save. */
  journal: Journal;
  save: Save;
  story: Passage[];
  history: string[];
}

const name = JSON.stringify(game.is_titled ? [game.title, game.author] : [location.pathname]);
const [progressStore, saveStore] = [
  createStore(`askworld game ${name}`, "kept"),
  createStore(`askworld saves ${name}`, "saves"),
];

async function carefully<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    storageTrouble.value = `${storageFailure(error)}, so your progress will be gone when you leave. Save it to a file.`;
    return undefined;
  }
}

export const keptProgress = () => carefully(() => get<Progress>("progress", progressStore));
export const keepProgress = (progress: Progress) => carefully(() => set("progress", progress, progressStore));
export const keptTextSize = () => carefully(() => get<number>("text size", progressStore));
export const keepTextSize = (size: number) => carefully(() => set("text size", size, progressStore));

export async function fetchSaves(): Promise<void> {
  saves.value = ((await carefully(() => values<Save>(saveStore))) ?? []).sort((a, b) => b.time - a.time);
}

/** Even where nothing can be stored, it lasts while the page is open. */
export async function storeSave(save: Save): Promise<void> {
  saves.value = [save, ...saves.value.filter((it) => it.name !== save.name)];
  await carefully(() => set(save.name, save, saveStore));
}

export async function deleteSave(save: Save): Promise<void> {
  saves.value = saves.value.filter((it) => it !== save);
  await carefully(() => del(save.name, saveStore));
}
