// The user's files. Whatever replaces or deletes one offers to put it back.

import type { File } from "../engine/protocol";
import { files, notice, openPath, ownFile } from "./state";

export function putFile(file: File): void {
  const others = files.value.filter((it) => it.path !== file.path);
  files.value = [...others, file].sort((a, b) => a.path.localeCompare(b.path));
}

export function addFiles(added: File[]): void {
  const replaced = added.flatMap(({ path, text }) => files.value.filter((it) => it.path === path && it.text !== text));
  added.forEach(putFile);
  if (replaced.length > 0) offerBack("Replaced", replaced);
}

export function deleteFile(file: File): void {
  files.value = files.value.filter((it) => it.path !== file.path);
  openPath.value = files.value[0]?.path;
  offerBack("Deleted", [file]);
}

function offerBack(verb: string, lost: File[]): void {
  const act = () => {
    lost.forEach(putFile);
    openPath.value = lost[0]?.path;
  };
  notice.value = { text: `${verb} ${lost.map((it) => it.path).join(", ")}.`, remedy: { label: "Put back", act } };
}

export function isPlainPath(path: string): boolean {
  return path.split("/").every((part) => /^[^.\\\0][^\\\0]*$/.test(part));
}

/** Makes a file, or renames `old`. Answers what is wrong with the name, if anything is. */
export function nameFile(name: string, old?: File): string | undefined {
  const path = /\.\w+$/.test(name.trim()) ? name.trim() : `${name.trim()}.rhai`;
  if (!isPlainPath(path)) return "Give it a name such as bard.rhai or people/bard.rhai.";
  if (path !== old?.path && ownFile(path)) return `You already have ${path}.`;
  files.value = files.value.filter((it) => it.path !== old?.path);
  putFile({ path, text: old?.text ?? "" });
  openPath.value = path;
  return undefined;
}
