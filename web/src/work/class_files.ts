// Sorts what a class handed in into guests, as `--guests` does: each script, sub-folder and zip is one.

import { unzipSync } from "fflate";
import type { File } from "../engine/protocol";
import { GUESTS_FOLDER } from "./guest_paths";
import { decode, type Incoming } from "./incoming_files";
import { freePath, isPlainPath } from "./paths";

const MIB = 1 << 20;
/** A zip may hold pictures and the like, which are never unpacked. */
const LARGEST_ZIP = 64 * MIB;
const MOST_UNPACKED = 128 * MIB;
/** The desk is stored whole at each change, so what stays on it is bounded more tightly. */
const MOST_FROM_ONE = MIB;
const MOST_FROM_ALL = 16 * MIB;
const MOST_FILES_FROM_ONE = 100;
const MOST_GUESTS = 200;

const SCRIPT = /\.rhai$/i;
const ZIP = /\.zip$/i;
/** Scripts, and the data that one might read. */
const KEPT = /\.(rhai|txt|csv|json)$/i;

export interface Submission {
  /** Its script or folder on the desk. */
  path: string;
  files: File[];
}

/** A file that is not read until its size is known to be bearable. */
interface Item {
  path: string;
  size: number;
  read: () => Promise<Uint8Array>;
}

export async function readClass(incoming: Incoming[]): Promise<{ submissions: Submission[]; complaints: string[] }> {
  const submissions: Submission[] = [];
  const complaints: string[] = [];
  const names = new Set<string>();
  let room = MOST_FROM_ALL;
  for (const [top, items] of Map.groupBy(await itemsOfClass(incoming), topOf)) {
    try {
      if (submissions.length >= MOST_GUESTS) throw new Error(`is past the first ${MOST_GUESTS}`);
      const kept = await itemsOfGuest(top, items);
      if (sizeOf(kept) > room) throw new Error(`would take the class over ${MOST_FROM_ALL / MIB} MiB`);
      const name = freePath(nameFor(top), (it) => names.has(it.toLowerCase()));
      submissions.push(await submissionOf(name, kept));
      names.add(name.toLowerCase());
      room -= sizeOf(kept);
    } catch (error) {
      complaints.push(`${top} ${(error as Error).message}`);
    }
  }
  return { submissions, complaints };
}

/** With paths from inside the folder or the zip that holds the class. */
async function itemsOfClass(incoming: Incoming[]): Promise<Item[]> {
  const chosen = incoming
    .filter((it) => !isLitter(it.path))
    .map(({ path, file }) => ({ path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) }));
  const [first] = chosen;
  if (!first || chosen.length > 1 || !ZIP.test(topOf(first))) return unwrapped(chosen);
  try {
    return unwrapped(await unzip(first));
  } catch (error) {
    throw new Error(`${first.path} ${(error as Error).message}.`, { cause: error });
  }
}

/** With paths from inside the guest's folder. A guest that is one script has the empty path. */
async function itemsOfGuest(top: string, items: Item[]): Promise<Item[]> {
  const file = items.find((it) => it.path === top);
  const all = file ? (ZIP.test(top) ? unwrapped(await unzip(file)) : [file]) : await withZipsOpened(unwrapped(items));
  const kept = all.filter((it) => KEPT.test(it.path));
  if (!kept.some((it) => SCRIPT.test(it.path))) throw new Error("has no script");
  if (kept.length > MOST_FILES_FROM_ONE) throw new Error(`has over ${MOST_FILES_FROM_ONE} files`);
  if (sizeOf(kept) > MOST_FROM_ONE) throw new Error(`is over ${MOST_FROM_ONE / MIB} MiB`);
  return kept.map((it) => (it === file ? { ...it, path: "" } : it));
}

/** A course site gives each student a folder, which may hold only the zip that they sent. */
async function withZipsOpened(items: Item[]): Promise<Item[]> {
  const zip = items.find((it) => ZIP.test(it.path));
  return zip && !items.some((it) => SCRIPT.test(it.path)) ? unwrapped(await unzip(zip)) : items;
}

async function submissionOf(name: string, items: Item[]): Promise<Submission> {
  const isOneScript = items[0]?.path === "";
  const path = `${GUESTS_FOLDER}/${name}${isOneScript ? ".rhai" : ""}`;
  const files: File[] = [];
  for (const it of items) {
    const text = await decode(await it.read()).catch(() => "\0");
    if (!text.includes("\0")) {
      files.push({ path: isOneScript ? path : `${path}/${it.path.replace(SCRIPT, ".rhai")}`, text });
    } else if (isOneScript || SCRIPT.test(it.path)) throw new Error("has a script that is not text");
  }
  return { path, files };
}

/** It lists what is there. Each file is unpacked only when it is read. */
async function unzip(zip: Item): Promise<Item[]> {
  if (zip.size > LARGEST_ZIP) throw new Error(`is over ${LARGEST_ZIP / MIB} MiB`);
  const bytes = await zip.read();
  const items: Item[] = [];
  const list = ({ name, size, originalSize }: { name: string; size: number; originalSize: number }) => {
    const read = () =>
      Promise.resolve(unzipSync(bytes, { filter: (it) => it.name === name })[name] ?? new Uint8Array());
    // Some archivers on Windows write its own separator.
    items.push({ path: name.replaceAll("\\", "/"), size: Math.max(size, originalSize), read });
    return false;
  };
  try {
    unzipSync(bytes, { filter: list });
  } catch {
    throw new Error("is not a zip that can be read");
  }
  const files = items.filter((it) => !isLitter(it.path));
  const wanted = files.filter((it) => KEPT.test(it.path) || ZIP.test(it.path));
  if (sizeOf(wanted) > MOST_UNPACKED) throw new Error(`unpacks to over ${MOST_UNPACKED / MIB} MiB`);
  return files;
}

/** Without the folder that holds them all, if one does. */
function unwrapped(items: Item[]): Item[] {
  const folder = `${items[0] ? topOf(items[0]) : ""}/`;
  if (!items.every((it) => it.path.startsWith(folder))) return items;
  return items.map((it) => ({ ...it, path: it.path.slice(folder.length) }));
}

function isLitter(path: string): boolean {
  return !isPlainPath(path) || path.split("/").some((it) => it === "__MACOSX" || it === "Thumbs.db");
}

/** One that can be typed after `:invite` and `:dismiss`, which drop quotes and spaces at its ends. */
function nameFor(top: string): string {
  const name = top.replace(/\.(rhai|zip)$/i, "").replaceAll(/\p{Cc}/gu, " ");
  return name.replaceAll(/^[\s"'.]+|[\s"']+$/g, "") || "guest";
}

function topOf({ path }: Item): string {
  return path.split("/")[0] ?? "";
}

function sizeOf(items: Item[]): number {
  return items.reduce((sum, it) => sum + it.size, 0);
}
