// Keeps a game's progress and its named saves in the browser. Every edition of one game shares a shelf.

import { createStore, del, get, promisifyRequest, set, update, values } from "idb-keyval";
import type { Journal } from "../engine/world";
import { storageFailure } from "../parts/storage";
import type { Route, Travels } from "./route";
import {
  game,
  isSoundOn,
  hasReadEvictionNotice,
  saves,
  storageTrouble,
  textSize,
  type Passage,
  type Save,
} from "./state";

export interface Progress {
  /** The journal brings back undo too, but only in this edition. A later one takes the save. */
  journal: Journal;
  save: Save;
  story: Passage[];
  history: string[];
  /** Released progress has none. */
  travels?: Travels;
}

function shelfCalled(name: unknown) {
  return {
    progressStore: createStore(`askworld game ${JSON.stringify(name)}`, "kept"),
    saveStore: createStore(`askworld saves ${JSON.stringify(name)}`, "saves"),
  };
}

const nameWithoutIfid = game.is_titled ? [game.title, game.author] : [location.pathname];
const { progressStore, saveStore } = shelfCalled(game.ifid ? { ifid: game.ifid } : nameWithoutIfid);

/** The stamp of the stored progress that this tab's game goes on from. */
let knownStamp: string | undefined;
/** Saves that the browser would not store, which last while the page is open. */
const unstored = new Map<string, Save>();

async function carefully<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    storageTrouble.value = `${storageFailure(error)}, so your progress will be gone when you leave. Save it to a file.`;
    return undefined;
  }
}

/** Tells one writing of the progress from another, by what every release of the player has stored. */
function stampOf(progress: Progress | undefined): string | undefined {
  return progress && `${progress.save.time} ${progress.story.at(-1)?.id}`;
}

/** The stored progress, unless this tab has it already. */
export async function unseenProgress(): Promise<Progress | undefined> {
  const stored = await carefully(() => get<Progress>("progress", progressStore));
  return stampOf(stored) === knownStamp ? undefined : stored;
}

/** Lets this tab write over `progress`, since it goes on from there. */
export function markSeen(progress: Progress): void {
  knownStamp = stampOf(progress);
}

/** It looks and writes in one transaction, so that no other tab can come between. */
export async function keepProgress(progress: Progress): Promise<"kept" | "overtaken" | "failed"> {
  const result = await carefully(() =>
    progressStore("readwrite", async (store) => {
      const stored = await promisifyRequest(store.get("progress") as IDBRequest<Progress | undefined>);
      if (stored && stampOf(stored) !== knownStamp) return "overtaken" as const;
      store.put(progress, "progress");
      await promisifyRequest(store.transaction);
      markSeen(progress);
      return "kept" as const;
    }),
  );
  return result ?? "failed";
}

/** Copies what editions with no IFID have kept. Each save is copied once, so one that is deleted stays so. */
export async function inheritOlderShelf(): Promise<void> {
  if (!game.ifid) return;
  const older = shelfCalled(nameWithoutIfid);
  await carefully(async () => {
    for (const key of ["progress", "text size", "sound", "eviction notice read"]) {
      const value = await get<unknown>(key, older.progressStore);
      if (value !== undefined) await update<unknown>(key, (own) => own ?? value, progressStore);
    }
    for (const save of await values<Save>(older.saveStore)) {
      const mark = `inherited ${save.time} ${save.name}`;
      if (await get<boolean>(mark, progressStore)) continue;
      if (!unstored.has(await addSave(save))) await set(mark, true, progressStore);
    }
  });
}

export async function fetchSettings(): Promise<void> {
  isSoundOn.value = (await carefully(() => get<boolean>("sound", progressStore))) ?? true;
  textSize.value = (await carefully(() => get<number>("text size", progressStore))) ?? 0;
  hasReadEvictionNotice.value = (await carefully(() => get<boolean>("eviction notice read", progressStore))) ?? false;
}

export const keepTextSize = (size: number) => carefully(() => set("text size", size, progressStore));

export const keepSoundSetting = (isOn: boolean) => carefully(() => set("sound", isOn, progressStore));

/** A save file is the engine's alone, so its route stays in the browser, under a checksum of its text. */
function routeKey(text: string): string {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return `route ${text.length} ${sum}`;
}

export const keepRouteToFile = ({ text, route }: Save) => carefully(() => set(routeKey(text), route, progressStore));

export const routeToFile = (text: string) => carefully(() => get<Route>(routeKey(text), progressStore));

export async function dismissEvictionNotice(): Promise<void> {
  hasReadEvictionNotice.value = true;
  await carefully(() => set("eviction notice read", true, progressStore));
}

/** Another tab may have changed them at any time. */
export async function fetchSaves(): Promise<Save[]> {
  const stored = (await carefully(() => values<Save>(saveStore))) ?? [];
  const all = [...unstored.values(), ...stored.filter((it) => !unstored.has(it.name))];
  saves.value = all.sort((a, b) => b.time - a.time);
  return saves.value;
}

/** The save of exactly that name, or else all that differ from it only in capitals. */
export async function savesCalled(name: string): Promise<Save[]> {
  const alike = (await fetchSaves()).filter((it) => it.name.toLowerCase() === name.toLowerCase());
  const exact = alike.filter((it) => it.name === name);
  return exact.length > 0 ? exact : alike;
}

/** Replaces any save of the same name. */
export async function storeSave(save: Save): Promise<void> {
  unstored.set(save.name, save);
  await carefully(async () => {
    await set(save.name, save, saveStore);
    unstored.delete(save.name);
  });
  await fetchSaves();
}

/** Replaces nothing: a name that is taken gets a number. Answers the name. */
export async function addSave(save: Save): Promise<string> {
  const taken = new Set((await fetchSaves()).map((it) => it.name));
  let name = save.name;
  for (let number = 2; taken.has(name); number++) name = `${save.name} (${number})`;
  await storeSave({ ...save, name });
  return name;
}

export async function deleteSave(save: Save): Promise<void> {
  unstored.delete(save.name);
  await carefully(() => del(save.name, saveStore));
  await fetchSaves();
}
