// Guests coming and going. It is done by the prompt's own commands where it can be, so that it can be undone.

import { batch, computed } from "@preact/signals";
import type { Guest } from "../engine/protocol";
import { counted, someOf } from "../parts/wording";
import { readClass, type Submission } from "./class_files";
import { command } from "./commands";
import { putFile, removeFile } from "./files";
import { guestByFolder, GUESTS_FOLDER, guestWithFile, likelyName } from "./guest_paths";
import type { Incoming } from "./incoming_files";
import { inviteGuests, loadFile, openProject } from "./opening";
import { show } from "./panes";
import { folderOf } from "./paths";
import { changeProject, isOnDesk, project } from "./project";
import { guestsAmong } from "./recognise";
import { files, notice, survey } from "./state";

/** The running world's, with those that it left out. */
export const guests = computed(() => survey.value?.guests ?? []);

const guestsInFolder = computed(() => guestsAmong(files.value));

/** The paths of those that the desk has and the world has not: they were refused or dismissed, or are new. */
export const absentGuests = computed(() => {
  const present = guests.value.map((it) => it.path);
  const loaded = survey.value?.loaded ?? [];
  const onDesk = new Set([...project.value.guests, ...guestsInFolder.value]);
  return [...onDesk].filter((it) => !present.includes(it) && !loaded.some((path) => guestWithFile([it], path)));
});

/** The guest that a file is part of, or would be if that were invited. */
export function guestOf(path: string): string | undefined {
  const { world, overlays, guests } = project.value;
  if (path === world || overlays.includes(path)) return undefined;
  return guestWithFile(guests, path) ?? guestWithFile(guestsInFolder.value, path);
}

/** Such files are listed apart, or a class's would crowd out the user's own. */
export function isGuestsFile(path: string): boolean {
  return guestOf(path) !== undefined;
}

/** Code that has run as the host's cannot be taken out of a world, so then the world starts afresh. */
export function tryAsGuest(path: string): Promise<void> {
  const { world, overlays, guests } = project.value;
  const others = overlays.filter((it) => it !== path);
  if (survey.value?.loaded.includes(path)) return openProject({ world, overlays: others, guests: [...guests, path] });
  changeProject({ overlays: others });
  return inviteGuests([path]);
}

export async function loadAsOwn(path: string): Promise<void> {
  const guest = guests.value.find((it) => it.path === path);
  if (guest) await dismiss(guest);
  forgetGuest(path);
  await loadFile(path);
}

export function startAfresh({ name, path }: Guest): Promise<void> {
  // The prompt would take the name for a path, if there were such a one.
  return command(`:invite ${isOnDesk(name) ? path : name}`);
}

export function dismiss({ name }: Guest): Promise<void> {
  return command(`:dismiss ${name}`);
}

/** For one that is not in the world. Its files stay. */
export function forgetGuest(path: string): void {
  changeProject({ guests: project.value.guests.filter((it) => it !== path) });
}

export async function bringInClass(incoming: Incoming[]): Promise<void> {
  const { submissions, complaints } = await readClass(incoming);
  const trouble = complaints.length > 0 ? ` Not brought in: ${someOf(complaints, "; ")}.` : "";
  if (submissions.length === 0) throw new Error(`There is no guest's script in that.${trouble}`);
  const filesBefore = files.value;
  batch(() => submissions.forEach(putOnDesk));
  const hasReplaced = filesBefore.some((it) => !files.value.includes(it));
  show("Guests");
  notice.value = undefined;
  await inviteGuests(submissions.map((it) => it.path));
  const replaced = hasReplaced ? " The bin has the files that they replace." : "";
  addToNotice(`Brought in ${counted(submissions.length, "submission")}.${replaced}${trouble}`);
}

/** It keeps the offer to go back to a world that was closed. */
function addToNotice(text: string): void {
  notice.value = { ...notice.value, text: `${text} ${notice.value?.text ?? ""}`.trim() };
}

/** It takes the place of all that was handed in under that name before, since each script of a guest is loaded. */
function putOnDesk(submission: Submission): void {
  const name = likelyName(submission.path).toLowerCase();
  const isSuperseded = (path: string) => {
    const guest = guestByFolder(path);
    return guest && folderOf(guest) === GUESTS_FOLDER && likelyName(guest).toLowerCase() === name;
  };
  const isKept = (path: string) => submission.files.some((it) => it.path === path);
  files.value.filter((it) => isSuperseded(it.path) && !isKept(it.path)).forEach(removeFile);
  submission.files.forEach(putFile);
}
