// What a desk is about: one world, the files loaded over it, its guests, and a test suite. The editor's marks, Tests,
// Search, Publish and links all read it here. It follows the running world, but also holds what has failed to load.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { File, Project } from "../engine/protocol";
import { counted } from "../parts/wording";
import { isTranscript, isWithin } from "./paths";
import { files, ownFile, survey, worldName } from "./state";

const EMPTY = "empty";
const BUILT_IN_SUITE = "homework";

/** As a desk stores it. Those from before there were guests name none. */
export type StoredProject = Omit<Project, "guests"> & { guests?: string[] };

/** It still names a deleted file, so that one which is put back has its place again. Released desks have none. */
export const chosenProject = signal<StoredProject | undefined>(undefined);
/** A transcript, a folder of them, `.` for all, or a built-in world. */
export const chosenSuite = signal<string | undefined>(undefined);

/** With what has been deleted. */
export const wholeProject = computed((): Project => {
  const { world = worldName.value, overlays = [], guests = [] } = chosenProject.value ?? {};
  return { world, overlays, guests };
});

export const project = computed((): Project => {
  const { world, overlays, guests } = wholeProject.value;
  return { world, overlays: overlays.filter((it) => isBuiltIn(it) || ownFile(it)), guests: guests.filter(isOnDesk) };
});

export function changeProject(changes: Partial<Project>): void {
  chosenProject.value = { ...wholeProject.value, ...changes };
}

/** Whether it is a file, or a folder with any. */
export function isOnDesk(path: string): boolean {
  return files.value.some((it) => isWithin(it.path, path));
}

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
  const parts = (it: Project) => JSON.stringify([loadOrder(it), it.guests.toSorted()]);
  return parts(a) === parts(b);
}

export function describe({ world, overlays, guests }: Project): string {
  return [world, ...overlays, ...(guests.length > 0 ? [counted(guests.length, "guest")] : [])].join(" + ");
}

/** Takes in what `:load`, `:invite`, `:dismiss`, `:restore` and undo do to the running world. */
export function followRunningWorld(): void {
  let before: Project | undefined;
  let nameBefore = worldName.peek();
  effect(() => {
    const running = survey.value?.project;
    if (!running) return;
    untracked(() => {
      const hasChanged = before && (!isSameProject(before, running) || nameBefore !== worldName.value);
      const chosen = chosenProject.value && wholeProject.value;
      const updated = updatedProject(running, before);
      const differs = chosen?.world !== updated.world || !isSameProject(chosen, updated);
      if (!chosen || (hasChanged && differs)) chosenProject.value = updated;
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
  const hasVisited = (path: string) => running.guests.includes(path) || before?.guests.includes(path);
  const refused = chosen?.world === world ? (chosen.guests ?? []).filter((it) => !hasVisited(it)) : [];
  // A file that has now loaded in one role is no longer wanted in the other.
  return {
    world,
    overlays: [...loaded, ...failed.filter((it) => !running.guests.includes(it))],
    guests: [...running.guests, ...refused.filter((it) => !loaded.includes(it))],
  };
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
