// Whatever was deleted or replaced, and earlier versions of files. Only what the page keeps unasked is ever pruned.

import { signal } from "@preact/signals";
import { createStore, delMany, set, values } from "idb-keyval";
import type { File } from "../engine/protocol";
import type { Desk } from "./desks";

const MOST_VERSIONS = 30;
const MOST_CLOSED_WORLDS = 10;

export interface BinnedFile {
  kind: "file";
  id: string;
  time: number;
  reason: "deleted" | "replaced" | "edited";
  /** The `family` of the desk that it was on. */
  family: string;
  file: File;
}

export interface BinnedDesk {
  kind: "desk";
  id: string;
  time: number;
  /** A closed one is the desk as it was before another world was opened there. */
  reason: "deleted" | "closed";
  desk: Desk;
}

export type Binned = BinnedFile | BinnedDesk;

/** The latest first. */
export const bin = signal<Binned[]>([]);
/** The open desk's. */
export const binFamily = signal("");

const store = createStore(`askworld bin ${new URL(".", location.href).pathname}`, "bin");
/** What the browser would not store lasts while the page is open. */
const unstored = new Set<Binned>();

export async function fetchBin(): Promise<void> {
  const stored = await storedItems();
  const all = new Map([...stored, ...unstored].map((it) => [it.id, it]));
  bin.value = [...all.values()].sort((a, b) => b.time - a.time);
}

export function binFile(file: File, reason: BinnedFile["reason"]): void {
  if (file.text === "" && reason !== "deleted") return;
  const family = binFamily.value;
  void add({ kind: "file", ...newLabel(), reason, family, file });
  const versions = bin.value.filter(
    (it) => it.kind === "file" && it.reason === "edited" && it.family === family && it.file.path === file.path,
  );
  void discard(versions.slice(MOST_VERSIONS));
}

/** Answers whether the browser has stored it. */
export async function binDesk(desk: Desk, reason: BinnedDesk["reason"]): Promise<boolean> {
  const isStored = await add({ kind: "desk", ...newLabel(), reason, desk });
  await discard(bin.value.filter((it) => it.reason === "closed").slice(MOST_CLOSED_WORLDS));
  return isStored;
}

/** A renamed file keeps its earlier versions. */
export function moveVersions(from: string, to: string): void {
  for (const it of bin.value) {
    if (it.kind !== "file" || it.reason === "deleted") continue;
    if (it.family === binFamily.value && it.file.path === from) void add({ ...it, file: { ...it.file, path: to } });
  }
}

export async function discard(items: Binned[]): Promise<void> {
  if (items.length === 0) return;
  const ids = items.map((it) => it.id);
  items.forEach((it) => unstored.delete(it));
  bin.value = bin.value.filter((it) => !ids.includes(it.id));
  try {
    await delMany(ids, store);
  } catch {
    // They are out of sight, and the desk already says that storage fails.
  }
}

function newLabel(): { id: string; time: number } {
  return { id: String(Math.random()), time: Date.now() };
}

async function add(item: Binned): Promise<boolean> {
  bin.value = [item, ...bin.value.filter((it) => it.id !== item.id)].sort((a, b) => b.time - a.time);
  unstored.add(item);
  try {
    await set(item.id, item, store);
    unstored.delete(item);
    return true;
  } catch {
    return false;
  }
}

async function storedItems(): Promise<Binned[]> {
  try {
    return await values<Binned>(store);
  } catch {
    return [];
  }
}
