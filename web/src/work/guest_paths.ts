// Which of a desk's files are a guest's. A guest is known by its path: a script, or a folder.

import type { File } from "../engine/protocol";
import { baseName, isWithin } from "./paths";

/** Each script and sub-folder of a folder with this name is a guest. That is how a zip or a real folder tells. */
export const GUESTS_FOLDER = "guests";

const IN_GUESTS_FOLDER = new RegExp(`^(?:[^/]+/)*?${GUESTS_FOLDER}/[^/]+`);

/** The guest that a file would be part of, going by where it is. */
export function guestByFolder(path: string): string | undefined {
  return IN_GUESTS_FOLDER.exec(path)?.[0];
}

export function guestsByFolder(files: File[]): string[] {
  const scripts = files.filter((it) => it.path.endsWith(".rhai"));
  return [...new Set(scripts.flatMap((it) => guestByFolder(it.path) ?? []))];
}

export function guestWithFile(guests: string[], path: string): string | undefined {
  return guests.find((it) => isWithin(path, it));
}

/** Only the running world can tell for sure, since it numbers guests who have the same name. */
export function likelyName(guest: string): string {
  return baseName(guest).replace(/\.rhai$/, "");
}
