// The workbench's side of a served world: joining it, trying it in private, and sending files to it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { File, Problem } from "../engine/protocol";
import { storedText, storeText } from "../parts/stored_text";
import { Connection, Failure } from "../served/connection";
import { secretsIn, serverOf } from "../served/links";
import type { HostsWorld, Request, Version } from "../served/protocol";
import { Seat } from "../served/seat";
import { assignmentFile, inAssignment, studentsScripts } from "./assignment_files";
import { reload } from "./commands";
import { addFiles } from "./files";
import { guestByFolder } from "./guest_paths";
import { inviteGuests, openProject } from "./opening";
import { show, showFile } from "./panes";
import { isPlainPath } from "./paths";
import { project } from "./project";
import { importedPaths, isWorld, STARTER } from "./recognise";
import { starterCharacter } from "./starter_character";
import { files, ownFile, survey, tell } from "./state";

const SERVER_KEY = `askworld class of ${serverOf(location.href)}`;

/** Only `askworld serve` gives the page this name. */
export const isServed = location.pathname.endsWith("/workbench");

export const seat = signal<Seat | undefined>(undefined);
export const hostsWorld = signal<HostsWorld | undefined>(undefined);
export const versions = signal<Version[]>([]);
/** The paths of the user's own files that are not to be sent. */
export const heldBack = signal<string[]>([]);
export const isWaiting = signal(false);
/** What came of the last thing that was asked. */
export const result = signal<{ text: string; problem?: Problem; version?: number } | undefined>(undefined);

/** The scripts on the desk that are neither the host's, nor a world, nor another guest's. */
export const ownFiles = computed(() => {
  const isHosts = ({ path }: File) => hostsWorld.value?.files.some((it) => it.path === path);
  if (assignmentFile.value)
    return studentsScripts.value.filter((it) => !isHosts(it) || it.path === inAssignment(STARTER));
  const scripts = files.value.filter((it) => it.path.endsWith(".rhai"));
  return scripts.filter((it) => !isHosts(it) && !isWorld(it) && !guestByFolder(it.path));
});

export const filesToSend = computed(() => ownFiles.value.filter((it) => !heldBack.value.includes(it.path)));

/** Whether the desk's world is the host's, with a guest in it. */
export const isOpenInPrivate = computed(() => {
  const { world, overlays, guests } = project.value;
  return guests.length > 0 && [world, ...overlays].join() === hostsWorld.value?.worlds.join();
});

/** Nothing is asked of any server until the panel or a lesson is opened. */
export function resumeClass(): void {
  const server = isServed ? serverOf(location.href) : storedText(SERVER_KEY);
  if (server && !seat.value) connectTo(server).resume();
}

export function joinByLink(link: string, name: string): void {
  if (!/^https?:\/\/[^#]+#(code|token)=./.test(link) || !URL.canParse(link)) {
    return tell("That is not a join link. One ends in #code= and the code.");
  }
  const { code, token } = secretsIn(link);
  connectTo(serverOf(link)).join(token ? { token } : { code, name });
}

export function leaveClass(): void {
  storeText(SERVER_KEY, undefined);
  seat.value?.connection.forget();
  batch(() => {
    hostsWorld.value = undefined;
    versions.value = [];
    result.value = undefined;
  });
}

function connectTo(server: string): Connection {
  if (seat.value?.connection.server === server) return seat.value.connection;
  const connection = new Connection(server, "member");
  seat.value = new Seat(connection);
  // After a rewind or a dismissal, what did load may be gone. What failed to load still would.
  seat.value.notesHeard.subscribe(() => {
    if (!result.peek()?.problem) result.value = undefined;
  });
  effect(() => {
    if (connection.state.value !== "joined") return;
    if (!isServed) storeText(SERVER_KEY, server);
    untracked(() => void learnOfClass().catch(report));
  });
  return connection;
}

function ask<Asked extends Request>(request: Asked) {
  if (!seat.value) throw new Error("Join a class first.");
  return seat.value.connection.ask(request);
}

async function learnOfClass(): Promise<void> {
  await fetchVersions();
  hostsWorld.value = (await ask({ request: "world" })).value;
}

async function fetchVersions(): Promise<void> {
  versions.value = (await ask({ request: "versions" })).value;
}

function report(error: unknown): void {
  const isInCode = error instanceof Failure && error.refusal === null;
  result.value = isInCode ? { text: "That did not load.", problem: error.fault } : { text: (error as Error).message };
}

/** A desk with nothing to lose is made ready without being asked, as soon as the user has joined. */
export function setUpEmptyDesk(): void {
  let hasLooked = false;
  effect(() => {
    if (!hostsWorld.value || hasLooked) return;
    hasLooked = true;
    untracked(() => files.value.length === 0 && void openInPrivate());
  });
}

async function whileWaiting(work: () => Promise<void>): Promise<void> {
  isWaiting.value = true;
  result.value = undefined;
  await work().catch(report);
  isWaiting.value = false;
}

export function openInPrivate(): Promise<void> {
  return whileWaiting(async () => {
    const { worlds = [], files: hostsFiles = [] } = hostsWorld.value ?? {};
    const [world = "empty", ...overlays] = worlds;
    const clash = hostsFiles.find(({ path, text }) => (ownFile(path)?.text ?? text) !== text);
    if (clash && assignmentFile.value) {
      throw new Error(`The host’s ${clash.path} would replace this assignment’s. Open it on a new desk.`);
    }
    addFiles(hostsFiles.filter((it) => isPlainPath(it.path)));
    await openProject({ world, overlays, guests: [] });
    if (ownFiles.value.length === 0) addFiles(await firstFiles());
    const imported = importedPaths(filesToSend.value);
    const guests = filesToSend.value.map((it) => it.path).filter((it) => !imported.has(it));
    await inviteGuests(guests);
    if (guests[0]) showFile(guests[0]);
    show("Class");
  });
}

/** Someone who has sent files from another browser goes on with those. */
async function firstFiles(): Promise<File[]> {
  const latest = versions.value[0];
  if (latest) return filesOf(latest.number);
  const places = (survey.value?.places ?? []).filter((it) => it.guest === null).map((it) => it.object);
  const plain = (name: string) => name.toLowerCase().replaceAll("-", " ").replace(/^the /, "");
  const here = plain(seat.value?.scene.value?.tappable?.status.place ?? "");
  const start = places.find((it) => plain(it.name) === here) ?? places.sort((a, b) => a.id - b.id)[0];
  return [starterCharacter(seat.value?.connection.welcome.value?.name ?? "me", start?.name)];
}

async function filesOf(number: number): Promise<File[]> {
  const { value } = await ask({ request: "version", number });
  return Object.entries(value).flatMap(([path, text]) => (isPlainPath(path) ? [{ path, text }] : []));
}

/** With no `text`, the server's own words are shown. */
function change(request: Request, text?: string, version?: number): Promise<void> {
  return whileWaiting(async () => {
    try {
      const answer = await ask(request);
      result.value = { text: text ?? answer.text ?? "Done.", version };
    } finally {
      fetchVersions().catch(() => undefined);
    }
  });
}

export function sendToClass(afresh: boolean): Promise<void> {
  const sent = Object.fromEntries(filesToSend.value.map((it) => [it.path, it.text]));
  return change({ request: "files", files: sent, afresh });
}

export function withdraw(): Promise<void> {
  return change({ request: "withdraw" }, "Your code is out of the class’s world.");
}

export function goBackTo(number: number): Promise<void> {
  return change({ request: "revert", number }, `The class’s world runs version ${number} again.`, number);
}

/** The files that it replaces go to the bin, and are offered back. */
export function putInEditor(number: number): Promise<void> {
  return whileWaiting(async () => {
    const earlier = await filesOf(number);
    addFiles(earlier);
    if (earlier[0]) showFile(earlier[0].path);
    await reload();
  });
}
