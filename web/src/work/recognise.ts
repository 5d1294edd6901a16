// Tells from a set of files what it is: a world or a game, an assignment, guests, or only some scripts.

import type { File, Project } from "../engine/protocol";
import { guestsByFolder, guestWithFile } from "./guest_paths";
import { baseName, folderOf, isTranscript, resolve } from "./paths";

export const MODEL_ANSWER = "model.rhai";
export const STARTER = "starter.rhai";
export const ASSIGNMENT_TEXT = "assignment.md";

export interface Recognised {
  project?: Project;
  suite?: string;
  /** With no project, they are for whichever world is open. */
  guests: string[];
}

/** Whether a script is a world in itself, which nobody would load over another. */
export function isWorld({ path, text }: File): boolean {
  return baseName(path) === "world.rhai" || (path.endsWith(".rhai") && /^\s*title_page\s*\(/m.test(text));
}

export function header({ text }: File, name: string): string | undefined {
  return new RegExp(`^;;\\s*${name}:(.*)`, "m").exec(text)?.[1]?.trim();
}

export function recognise(all: File[]): Recognised {
  const guests = guestsAmong(all);
  // A guest's folder often holds a copy of the world, and tests of its own.
  const files = all.filter((it) => !guestWithFile(guests, it.path));
  const tests = files.filter((it) => isTranscript(it.path));
  const folders = new Set(tests.map((it) => folderOf(it.path)));
  const suite = tests.length === 0 ? undefined : (folders.size === 1 && [...folders][0]) || ".";
  const world = mainScript(files) ?? tests.map((it) => testedWorld(it, files)).find((it) => it !== undefined);
  if (!world) return { suite, guests };
  const hasText = files.some((it) => baseName(it.path) === ASSIGNMENT_TEXT);
  const isAssignment = hasText || tests.some((it) => header(it, "own") ?? header(it, "points"));
  const overlays = isAssignment ? answers(files, world, folders) : [];
  return { project: { world, overlays, guests }, suite, guests };
}

/** A world that imports from a folder called `guests` means something else by it. */
export function guestsAmong(files: File[]): string[] {
  const guests = guestsByFolder(files);
  const imported = importedPaths(files.filter((it) => !guestWithFile(guests, it.path)));
  return [...imported].some((it) => guestWithFile(guests, it)) ? [] : guests;
}

function mainScript(files: File[]): string | undefined {
  const imported = importedPaths(files);
  const worlds = files.filter((it) => isWorld(it) && !imported.has(it.path)).map((it) => it.path);
  const rank = (path: string) => 2 * path.split("/").length + (baseName(path) === "world.rhai" ? 0 : 1);
  return worlds.sort((a, b) => rank(a) - rank(b))[0];
}

export function testedWorld(test: File, files: File[]): string | undefined {
  const name = header(test, "world");
  if (!name) return undefined;
  const path = resolve(name, test.path);
  return files.find((it) => it.path === path)?.path ?? (/^\w+$/.test(name) ? name : undefined);
}

/** The student's scripts, in the order that `askworld mark` loads them. */
function answers(files: File[], world: string, testFolders: Set<string>): string[] {
  const imported = importedPaths(files);
  const isBeside = (path: string) => folderOf(path) === folderOf(world) || testFolders.has(folderOf(path));
  const paths = files
    .map((it) => it.path)
    .filter((it) => it.endsWith(".rhai") && isBeside(it))
    .filter((it) => it !== world && baseName(it) !== MODEL_ANSWER && !imported.has(it))
    .sort();
  const isStarter = (path: string) => baseName(path) === STARTER;
  return [...paths.filter(isStarter), ...paths.filter((it) => !isStarter(it))];
}

export function importedPaths(files: File[]): Set<string> {
  const importsOf = ({ path, text }: File) =>
    [...text.matchAll(/^\s*import\s+"(.+?)(?:\.rhai)?"/gm)].map(([, name]) => resolve(`${name}.rhai`, path));
  return new Set(files.flatMap(importsOf));
}
