// Changes the desk's project, and the running world with it.

import { BackgroundEngine } from "../engine/background_engine";
import { DEPTH, type ReplyOf } from "../engine/engine";
import type { Action, File, Project } from "../engine/protocol";
import { randomSeed } from "../engine/world";
import { binDesk } from "./bin";
import { command, journal, reload, replaceWorld } from "./commands";
import { currentDesk, type Desk } from "./desks";
import { addFiles, deleteFile } from "./files";
import { guestWithFile } from "./guest_paths";
import { showFile } from "./panes";
import { baseName, freePath, isPlainPath } from "./paths";
import { changeProject, chosenProject, chosenSuite, isRunning, loadOrder, project, wholeProject } from "./project";
import type { Recognised } from "./recognise";
import { files, notice, ownFile, survey } from "./state";

const saveReader = new BackgroundEngine();

/** The desk as it stands, if anything has been done in its world. */
function deskWorthKeeping(): Desk | undefined {
  return survey.value?.done ? currentDesk() : undefined;
}

/** Answers whether it opened. The world that it closes goes to the bin. */
async function replace(name: string, action: Action): Promise<boolean> {
  const closing = deskWorthKeeping();
  const before = journal.value;
  await replaceWorld(name, action);
  const hasOpened = journal.value.edition !== before.edition;
  if (hasOpened && closing) {
    void binDesk(closing, "closed");
    binBeforeGoingBack();
  }
  return hasOpened;
}

/** The offer to go back to a closed world may be taken up long after, when the new one has work in it too. */
function binBeforeGoingBack(): void {
  const offer = notice.value;
  const remedy = offer?.remedy;
  if (!remedy) return;
  const act = () => {
    const closing = deskWorthKeeping();
    if (closing) void binDesk(closing, "closed");
    remedy.act();
  };
  notice.value = { ...offer, remedy: { ...remedy, act } };
}

function open({ world, overlays, guests }: Project, seed = randomSeed()): Promise<boolean> {
  return replace(world, { action: "open", world, overlays, guests, seed, depth: DEPTH });
}

/** A world that cannot open leaves the project as it was. */
export async function openWorld(world: string): Promise<void> {
  const alone = { world, overlays: [], guests: [] };
  if (await open(alone)) chosenProject.value = alone;
}

/** It is the desk's project from now on, even with mistakes, since the editor needs it to mark them. */
export async function openProject(wanted: Project, seed?: number): Promise<void> {
  const hasOpened = await open(wanted, seed);
  if (!hasOpened && wanted.overlays.length > 0 && (await open({ ...wanted, overlays: [] }, seed))) {
    for (const path of wanted.overlays) await command(`:load ${path}`);
  }
  chosenProject.value = wanted;
}

export function restartProject(): Promise<void> {
  return openProject(project.value);
}

/** Files that bring the running world again are only edits to it. */
export async function openRecognised(found: Recognised): Promise<void> {
  if (found.suite) chosenSuite.value = found.suite;
  if (found.project && found.project.world !== project.value.world) return openProject(found.project);
  await (isRunning.value || !found.project ? reload() : restartProject());
  for (const path of found.project?.overlays ?? []) {
    if (!project.value.overlays.includes(path)) await loadFile(path);
  }
  await inviteGuests(found.guests.filter((it) => !project.value.guests.includes(it)));
}

/** One joins the running world. Several start it afresh, where each can wait for another whose classes it needs. */
export async function inviteGuests(paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  changeProject({ guests: [...new Set([...wholeProject.value.guests, ...paths])] });
  await (paths.length === 1 ? command(`:invite ${paths[0]}`) : restartProject());
}

export function loadFile(path: string): Promise<void> {
  const { overlays } = project.value;
  if (!overlays.includes(path)) changeProject({ overlays: [...overlays, path] });
  return command(`:load ${path}`);
}

/** What a file has built cannot be taken out of a world, so the world starts afresh. */
export async function unloadFile(path: string): Promise<void> {
  changeProject({ overlays: project.value.overlays.filter((it) => it !== path) });
  if (!isRunning.value) await restartProject();
}

/** A world knows its code by path, so one that runs this file starts afresh. */
export async function renameInProject(from: string, to: string): Promise<void> {
  if (from === to) return;
  const renamed = (path: string) => (path === from ? to : path);
  const { world, overlays, guests } = wholeProject.value;
  chosenProject.value = { world: renamed(world), overlays: overlays.map(renamed), guests: guests.map(renamed) };
  if (chosenSuite.value === from) chosenSuite.value = to;
  if (!survey.value?.loaded.includes(from) && !survey.value?.project.guests.includes(from)) return;
  await restartProject();
  const isOldCodeRunning = () => survey.value?.loaded.includes(from) === true && !ownFile(from);
  notice.value = isOldCodeRunning()
    ? {
        text: `The world cannot start with ${to}, so the code of ${from} is still running. The log says why.`,
        holds: isOldCodeRunning,
      }
    : { text: `${from} was loaded, so the world has started afresh without that name. The bin has it as it was.` };
}

export function deleteFromProject(file: File): void {
  deleteFile(file);
  if (!survey.value?.loaded.includes(file.path)) return;
  const isGuests = guestWithFile(survey.value.project.guests, file.path) !== undefined;
  const end = isGuests ? "its guest is dismissed or starts afresh" : "the world starts afresh";
  notice.value = { ...notice.value, text: `Deleted ${file.path}. Its code runs until ${end}.` };
}

/** Opens a save, and puts the scripts that are in it on the desk. */
export async function resume(name: string, save: string): Promise<void> {
  const action: Action = { action: "resume", save, depth: DEPTH };
  const inside = await saveReader
    .run([{ call: "run", action, answers: [] }], { call: "scripts" }, "scripts")
    .catch(() => undefined);
  saveReader.stop();
  const script = inside && placeScripts(name, inside);
  if (script) showFile(script);
  const hasOpened = await replace(name, script ? { ...action, overlays: [script] } : action);
  if (hasOpened && survey.value) chosenProject.value = survey.value.project;
}

/** Answers the path of the first to be loaded. If they differ from the user's own, they get a folder. */
function placeScripts(saveName: string, inside: ReplyOf<"scripts">): string | undefined {
  const scripts = inside.files.filter((it) => isPlainPath(it.path));
  const hosts = loadOrder(inside.project).find((path) => scripts.some((it) => it.path === path));
  const first = hosts ?? scripts.find((it) => guestWithFile(inside.project.guests, it.path))?.path;
  if (!first) return undefined;
  const clashes = (prefix: string) => scripts.some(({ path, text }) => (ownFile(prefix + path)?.text ?? text) !== text);
  const isTaken = (folder: string) => clashes(`${folder}/`) || files.value.some((it) => it.path === folder);
  const prefix = clashes("") ? `${freePath(baseName(saveName).replaceAll(/\.json$|\./g, "") || "save", isTaken)}/` : "";
  addFiles(scripts.map(({ path, text }) => ({ path: prefix + path, text })));
  return prefix + first;
}
