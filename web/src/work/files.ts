// The user's files. Any text that leaves the desk goes to the bin.

import { batch } from "@preact/signals";
import type { File } from "../engine/protocol";
import { someOf } from "../parts/wording";
import { binFile, moveVersions } from "./bin";
import { isMedia } from "./media_files";
import { freePath, isPlainPath } from "./paths";
import { files, notice, openPath, ownFile } from "./state";

/** Typing leaves a version this often, and also before any edit that takes away this much. */
const VERSION_INTERVAL_MS = 2 * 60_000;
const LARGE_CUT = 20;

const versionTimes = new Map<string, number>();

function setFile(file: File): void {
  const others = files.value.filter((it) => it.path !== file.path);
  files.value = [...others, file].sort((a, b) => a.path.localeCompare(b.path));
}

export function putFile(file: File): void {
  const old = ownFile(file.path);
  if (old?.text === file.text) return;
  if (old) binFile(old, "replaced");
  setFile(file);
}

/** As `putFile`, for each change in the editor. `removed` counts the characters that it took away. */
export function editFile(file: File, removed: number): void {
  const old = ownFile(file.path);
  if (!old || old.text === file.text) return;
  const isDue = Date.now() - (versionTimes.get(file.path) ?? 0) > VERSION_INTERVAL_MS;
  if (isDue || removed >= Math.min(LARGE_CUT, old.text.length)) {
    binFile(old, "edited");
    versionTimes.set(file.path, Date.now());
  }
  setFile(file);
}

export function addFiles(added: File[]): void {
  const replaced = added.flatMap(({ path, text }) => files.value.filter((it) => it.path === path && it.text !== text));
  batch(() => added.forEach(putFile));
  if (replaced.length > 0) offerBack("Replaced", replaced);
}

export function removeFile(file: File): void {
  binFile(file, "deleted");
  files.value = files.value.filter((it) => it.path !== file.path);
}

export function deleteFile(file: File): void {
  removeFile(file);
  openPath.value = files.value[0]?.path;
  offerBack("Deleted", [file]);
}

/** Never over other work: if its name is taken, it gets another, which is the answer. */
export function putBeside({ path, text }: File): string {
  const free = freePath(path, (it) => (ownFile(it)?.text ?? text) !== text);
  setFile({ path: free, text });
  return free;
}

export function putBack(file: File): void {
  const path = putBeside(file);
  openPath.value = path;
  if (path !== file.path) notice.value = { text: `${file.path} has newer work, so the old one is back as ${path}.` };
}

function offerBack(verb: string, lost: File[]): void {
  const successors = new Map(lost.map(({ path }) => [path, ownFile(path)?.text]));
  const act = () => {
    for (const file of lost) {
      const isUntouched = ownFile(file.path)?.text === successors.get(file.path);
      if (isUntouched) putFile(file);
      putBack(file);
    }
  };
  notice.value = {
    text: `${verb} ${someOf(lost.map((it) => it.path))}.`,
    holds: () => lost.some((it) => ownFile(it.path)?.text !== it.text),
    remedy: { label: "Put back", act },
  };
}

/** Makes a file, or renames `old`, and answers its path. */
export function nameFile(name: string, old?: File): string {
  const path = /\.\w+$/.test(name.trim()) ? name.trim() : `${name.trim()}.rhai`;
  if (!isPlainPath(path)) throw new Error("Give it a name such as bard.rhai or people/bard.rhai.");
  if (path !== old?.path && ownFile(path)) throw new Error(`You already have ${path}.`);
  if (old && isMedia(old.path) && !isMedia(path))
    throw new Error(`Keep the ending of ${old.path}, which says what it is.`);
  batch(() => {
    files.value = files.value.filter((it) => it.path !== old?.path);
    setFile({ path, text: old?.text ?? "" });
    openPath.value = path;
  });
  if (old) moveVersions(old.path, path);
  return path;
}
