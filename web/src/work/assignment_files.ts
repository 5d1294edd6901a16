// Which of the desk's files are an assignment's, and which are the student's own.

import { computed } from "@preact/signals";
import type { File } from "../engine/protocol";
import { guestByFolder } from "./guest_paths";
import { baseName, folderOf, isTranscript, isWithin, resolve } from "./paths";
import { project } from "./project";
import { ASSIGNMENT_TEXT, importedPaths, MODEL_ANSWER, STARTER, testedWorld } from "./recognise";
import { files } from "./state";

/** Of several, the one beside the desk's world. */
export const assignmentFile = computed(() => {
  const texts = files.value.filter((it) => baseName(it.path) === ASSIGNMENT_TEXT && !guestByFolder(it.path));
  const { world, overlays } = project.value;
  const usedFolders = [world, ...overlays].map(folderOf);
  return texts.find((it) => usedFolders.includes(folderOf(it.path))) ?? texts[0];
});

/** The path of a file that is named from the assignment's folder. */
export function inAssignment(name: string): string {
  return resolve(name, assignmentFile.value?.path ?? "");
}

/** The worlds that the student's work runs in, and all that those import. */
function givenPaths(): Set<string> {
  const { world, overlays, guests } = project.value;
  const tested = files.value.filter((it) => isTranscript(it.path)).flatMap((it) => testedWorld(it, files.value) ?? []);
  const given = new Set(tested);
  if (overlays.length + guests.length > 0) given.add(world);
  if (assignmentFile.value) given.add(inAssignment("world.rhai"));
  for (const path of given) {
    for (const imported of importedPaths(files.value.filter((it) => it.path === path))) given.add(imported);
  }
  return given;
}

/** Those in the assignment's folder, and any others that are loaded, with what they import. */
export const studentsScripts = computed((): File[] => {
  const given = givenPaths();
  const folder = folderOf(assignmentFile.value?.path ?? "");
  const { overlays } = project.value;
  const used = [...overlays, ...importedPaths(files.value.filter((it) => overlays.includes(it.path)))];
  const isOwn = (path: string) =>
    path === inAssignment(STARTER) || (!given.has(path) && baseName(path) !== MODEL_ANSWER && !guestByFolder(path));
  const belongs = (path: string) => folder === "" || isWithin(path, folder) || used.includes(path);
  return files.value.filter(({ path }) => path.endsWith(".rhai") && isOwn(path) && belongs(path));
});

/** What the steps are checked with. The starter counts even while it is being tried as a guest. */
export const studentsOverlays = computed(() => {
  const paths = new Set([inAssignment(STARTER), ...project.value.overlays]);
  return [...paths].filter((path) => studentsScripts.value.some((it) => it.path === path));
});
