// Files, folders, links and saves, in and out of the page.

import { zipSync } from "fflate";
import type { File } from "../engine/protocol";
import { download } from "../parts/download";
import { someOf } from "../parts/wording";
import { ask } from "./commands";
import { blankDesk, markChosen, moveTo, storedDesks, type Desk } from "./desks";
import { addFiles } from "./files";
import { accessTo, type FolderPlace } from "./folder";
import { pickFolder } from "./folder_access";
import { readTexts, type Incoming } from "./incoming_files";
import { bytesOf, isMedia } from "./media_files";
import { openRecognised, resume } from "./opening";
import { show, showFile } from "./panes";
import { baseName, folderOf } from "./paths";
import { project, suite } from "./project";
import { ASSIGNMENT_TEXT, header, MODEL_ANSWER, recognise, type Recognised } from "./recognise";
import { folderWithKey } from "./served_folder";
import { linkTo, type Starter } from "./share_link";
import { files, notice, ownFile, worldName, survey } from "./state";

/** Of a link's characters, pictures, sounds and fonts may take this many. */
const MEDIA_IN_LINK = 12_000;

/** A `.json` file by itself is a save. That, a world and an assignment are opened. */
export async function importFiles(incoming: Incoming[]): Promise<void> {
  const { texts, complaints } = await readTexts(incoming);
  const [first] = texts;
  if (first && texts.length === 1 && first.path.endsWith(".json")) return resume(first.path, first.text);
  const found = recognise(texts);
  if (isHandout(incoming, texts) && files.value.length > 0) {
    return moveTo(deskWith(titleAmong(texts) ?? "Assignment", texts, found));
  }
  addFiles(texts);
  if (complaints.length > 0) notice.value = { ...notice.value, text: complaints.join(" ") };
  const shown = fileToShow(texts, found);
  if (shown) showFile(shown);
  if (texts.some((it) => baseName(it.path) === ASSIGNMENT_TEXT)) show("Assignment");
  if (found.guests.length > 0) show("Guests");
  const aboutFiles = notice.value;
  await openRecognised(found);
  if (complaints.length > 0) notice.value = aboutFiles;
}

/** Its `starter.rhai` must not replace the work on another assignment, or on the same one. */
function isHandout(incoming: Incoming[], texts: File[]): boolean {
  const isZipped = incoming.some((it) => /\.zip$/i.test(it.path));
  return texts.length > 1 && texts.some(({ path }) => (isZipped ? baseName(path) : path) === ASSIGNMENT_TEXT);
}

function titleAmong(handout: File[]): string | undefined {
  return /^# +(.+)/m.exec(handout.find((it) => baseName(it.path) === ASSIGNMENT_TEXT)?.text ?? "")?.[1];
}

function fileToShow(among: File[], { project }: Recognised): string | undefined {
  const wanted = project?.overlays.at(-1) ?? project?.world;
  return (among.find((it) => it.path === wanted) ?? among[0])?.path;
}

export function deskWith(name: string, files: File[], found: Recognised): Desk {
  const { suite, guests } = found;
  const project = { world: "campus", overlays: [], ...found.project, guests };
  return { ...blankDesk(name), project, suite, files, worldName: project.world, openPath: fileToShow(files, found) };
}

export function deskFromLink({ world, files, load, guests = [], suite }: Starter, link: string): Desk {
  const found = recognise(files);
  // With nothing loaded, the campus is only what a page starts with. Released links to an own world left out `load`.
  const isUndescribed =
    load.length + guests.length === 0 && (world === "campus" || (!suite && world === found.project?.world));
  const project = (isUndescribed && found.project) || { world, overlays: load, guests };
  const made = deskWith("", files, { project, suite: suite ?? found.suite, guests });
  return { ...made, name: titleAmong(files) ?? `Link to ${made.openPath ?? world}`, link };
}

/** A folder has one desk, which is made the first time. */
export async function workOnFolder(): Promise<void> {
  const handle = await pickFolder();
  if (!handle) return;
  for (const it of await storedDesks()) {
    if (await it.folder?.handle?.isSameEntry(handle)) return moveTo(it);
  }
  await moveTo(await newDeskFor({ handle }));
}

/** The desk of the folder that a link from `askworld workbench` opens, if it is such a link. */
export async function deskOfLinkedFolder(hash: string, stored: Desk[]): Promise<Desk | undefined> {
  const key = /^#folder=(.+)/.exec(hash)?.[1];
  if (!key) return undefined;
  const served = await folderWithKey(key);
  const desk = stored.find((it) => it.folder?.served?.path === served.path) ?? (await newDeskFor({ served }));
  // The folder works even in a browser that stores nothing, which the page says in its own way.
  await markChosen(desk).catch(() => undefined);
  return desk;
}

async function newDeskFor(place: FolderPlace): Promise<Desk> {
  const access = accessTo(place);
  const agreed = await access.read();
  const found = [...agreed].map(([path, text]) => ({ path, text })).sort((a, b) => a.path.localeCompare(b.path));
  return { ...deskWith(access.name, found, recognise(found)), folder: { ...place, agreed } };
}

/** The desk's files, less any folder that holds a world which this project does not use. */
function filesOfProject(): File[] {
  const used = [
    project.value.world,
    ...project.value.overlays,
    ...project.value.guests.map((it) => `${it}/`),
    ...(survey.value?.loaded ?? []),
    `${suite.value ?? ""}/`,
  ];
  const otherFolders = files.value
    .filter((it) => it.path.endsWith("/world.rhai"))
    .map((it) => `${folderOf(it.path)}/`)
    .filter((folder) => !used.some((path) => path.startsWith(folder)));
  return files.value.filter((it) => !otherFolders.some((folder) => it.path.startsWith(folder)));
}

function mediaBeyondLink(all: File[]): string[] {
  const smallestFirst = all.filter((it) => isMedia(it.path)).sort((a, b) => a.text.length - b.text.length);
  let room = MEDIA_IN_LINK;
  return smallestFirst.filter((it) => (room -= it.text.length) < 0).map((it) => it.path);
}

export async function copyLink(): Promise<void> {
  const { world, overlays, guests } = project.value;
  if (world.includes(".") && !ownFile(world)) throw new Error(`A link needs ${world}, which is not on this desk.`);
  const tooLarge = mediaBeyondLink(filesOfProject());
  const shared = filesOfProject().filter((it) => !tooLarge.includes(it.path));
  const link = linkTo({ world, files: shared, load: overlays, guests, suite: suite.value });
  const secrets = shared.filter((it) => baseName(it.path) === MODEL_ANSWER || header(it, "hidden") === "true");
  const warning =
    (secrets.length > 0 ? ` It gives away ${secrets.map((it) => it.path).join(", ")}.` : "") +
    (tooLarge.length > 0 ? ` It has no room for ${someOf(tooLarge)}.` : "");
  try {
    await navigator.clipboard.writeText(link);
    notice.value = { text: `The link is copied.${warning}` };
  } catch {
    prompt(`Copy this link.${warning}`, link);
  }
}

export function downloadFiles(): void {
  const entries = files.value.map((it) => [it.path, bytesOf(it)] as const);
  download("askworld-files.zip", zipSync(Object.fromEntries(entries)).slice());
}

export async function downloadSave(): Promise<void> {
  const { text } = await ask({ call: "save" }, "text");
  download(`${worldName.value.replace(/\.\w+$/, "").replaceAll("/", "-")}.json`, text);
}
