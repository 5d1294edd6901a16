// What a desk is about: one world, the files loaded over it, and a test suite. The editor's marks, Tests, Search,
// Publish and links all read it here. It follows the running world, but also holds a file that has failed to load.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { File, Project } from "../engine/protocol";
import { isTranscript } from "./paths";
import { files, ownFile, survey, worldName } from "./state";

const EMPTY = "empty";
const BUILT_IN_SUITE = "homework";

/** It still names a deleted file, so that one which is put back has its place again. Released desks have none. */
export const chosenProject = signal<Project | undefined>(undefined);
/** A transcript, a folder of them, `.` for all, or a built-in world. */
export const chosenSuite = signal<string | undefined>(undefined);

export const project = computed((): Project => {
  const { world, overlays } = chosenProject.value ?? { world: worldName.value, overlays: [] };
  return { world, overlays: overlays.filter((it) => isBuiltIn(it) || ownFile(it)) };
});

export const transcripts = computed(() => files.value.map((it) => it.path).filter(isTranscript));

export const suite = computed(() => {
  const chosen = chosenSuite.value;
  const isChosen = (path: string) => path === chosen || path.startsWith(`${chosen}/`);
  if (chosen === BUILT_IN_SUITE || transcripts.value.some(isChosen)) return chosen;
  if (transcripts.value.length > 0) return ".";
  return isBuiltIn(project.value.world) ? BUILT_IN_SUITE : undefined;
});

/** Whether the prompt's world is made of just what the project names. */
export const isRunning = computed(() => {
  const running = survey.value;
  return running !== undefined && running.loaded.every(ownFile) && isSameProject(project.value, running.project);
});

function isBuiltIn(name: string): boolean {
  return !name.includes(".");
}

/** Every world starts as the empty one, so that is left out. */
export function loadOrder({ world, overlays }: Project): string[] {
  return [world, ...overlays].filter((it) => it !== EMPTY);
}

function isSameProject(a: Project, b: Project): boolean {
  return loadOrder(a).join("\n") === loadOrder(b).join("\n");
}

export function describe({ world, overlays }: Project): string {
  return [world, ...overlays].join(" + ");
}

/** Takes in what `:load`, `:restore` and undo do to the running world. */
export function followRunningWorld(): void {
  let before: Project | undefined;
  let nameBefore = worldName.peek();
  effect(() => {
    const running = survey.value?.project;
    if (!running) return;
    untracked(() => {
      const hasChanged = before && (!isSameProject(before, running) || nameBefore !== worldName.value);
      const chosen = chosenProject.value;
      const updated = updatedProject(running, before);
      if (!chosen || (hasChanged && describe(chosen) !== describe(updated))) chosenProject.value = updated;
      before = running;
      nameBefore = worldName.value;
    });
  });
}

function updatedProject(running: Project, before: Project | undefined): Project {
  const world = worldName.value === EMPTY && !isBuiltIn(running.world) ? EMPTY : running.world;
  const loaded = loadOrder(running).filter((it) => it !== world);
  const chosen = chosenProject.value;
  const hasRun = (path: string) => loaded.includes(path) || (before && loadOrder(before).includes(path));
  const failed = chosen?.world === world ? chosen.overlays.filter((it) => !hasRun(it)) : [];
  return { world, overlays: [...loaded, ...failed] };
}

/** All that a test's or a search's result depends on. */
export interface Sources {
  project: Project;
  files: File[];
}

export function currentSources(): Sources {
  return { project: project.value, files: files.value };
}

export function haveChanged(sources: Sources): boolean {
  const hasSameFiles =
    sources.files.length === files.value.length && sources.files.every((it) => ownFile(it.path)?.text === it.text);
  return !hasSameFiles || !isSameProject(sources.project, project.value);
}
