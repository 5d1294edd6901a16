// Which arguments open a file's prompt, and which run its tests. It knows nothing of VS Code.

import { existsSync } from "node:fs";
import * as path from "node:path";

export interface CommandLine {
  folder: string;
  args: string[];
}

/** A world named in the settings, and the folder where its path starts. */
export interface ChosenWorld {
  name: string;
  folder: string;
}

/** The nearest folder with all of `names`. Like the language server, it looks up to two folders above. */
function folderWith(file: string, ...names: string[]): string | undefined {
  return ["..", "../..", "../../.."]
    .map((up) => path.resolve(file, up))
    .find((folder) => names.every((name) => existsSync(path.join(folder, name))));
}

/** A world of its own inside an assignment's folder is not a part of the assignment. */
function assignmentOf(file: string): string | undefined {
  const folder = folderWith(file, "assignment.md", "starter.rhai");
  const world = folderWith(file, "world.rhai") ?? "";
  return folder !== undefined && folder.length >= world.length ? folder : undefined;
}

function isScript(file: string): boolean {
  return path.extname(file) === ".rhai";
}

function isTranscript(file: string): boolean {
  return path.extname(file) === ".transcript";
}

function loadOver(world: ChosenWorld, file: string): string[] {
  const worldPath = path.resolve(world.folder, world.name);
  const isPartOfWorld = file === worldPath || folderWith(file, "world.rhai") === worldPath;
  return isScript(file) && !isPartOfWorld ? ["--load", file] : [];
}

/** Undefined if the file belongs to no world. */
export function promptLine(file: string, world?: ChosenWorld): CommandLine | undefined {
  const assignment = assignmentOf(file);
  if (assignment) {
    return { folder: assignment, args: ["learn", assignment] };
  }
  if (world) {
    return { folder: world.folder, args: [world.name, ...loadOver(world, file)] };
  }
  const folder = folderWith(file, "world.rhai");
  if (folder) {
    return { folder, args: [folder] };
  }
  return isScript(file) ? { folder: path.dirname(file), args: [file] } : undefined;
}

export function testLine(file: string, world?: ChosenWorld): CommandLine {
  const assignment = assignmentOf(file);
  if (assignment) {
    return { folder: assignment, args: ["test", assignment, "--load", path.join(assignment, "starter.rhai")] };
  }
  if (world) {
    const tests = isTranscript(file) ? file : world.folder;
    return { folder: world.folder, args: ["test", tests, ...loadOver(world, file)] };
  }
  const folder = folderWith(file, "world.rhai") ?? path.dirname(file);
  return { folder, args: ["test", isTranscript(file) ? file : folder] };
}
