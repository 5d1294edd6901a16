// Keeps a desk's files and a real folder the same. Each side is compared with how both last stood, so that an edit on
// one side is never taken for an old copy on the other.

import { signal } from "@preact/signals";
import type { File } from "../engine/protocol";
import { reload } from "./commands";
import { putBeside, putFile, removeFile } from "./files";
import { isMirrored, readFolder, removeFromFolder, writeToFolder, type FolderHandle } from "./folder_access";
import { files, notice, ownFile } from "./state";

export interface LinkedFolder {
  handle: FolderHandle;
  /** The text of each file when the desk and the folder last agreed on it. */
  agreed: Map<string, string>;
}

export const folder = signal<LinkedFolder | undefined>(undefined);
export const folderTrouble = signal<string | undefined>(undefined);

let isSyncing = false;

export async function syncFolder(): Promise<void> {
  const handle = folder.value?.handle;
  if (!handle || isSyncing) return;
  isSyncing = true;
  try {
    if ((await handle.queryPermission({ mode: "readwrite" })) !== "granted") {
      throw new Error("the browser needs your permission");
    }
    await reconcile(handle);
    folderTrouble.value = undefined;
  } catch (error) {
    const reason = (error as Error).message.replace(/\.$/, "");
    folderTrouble.value = `Your edits are not reaching the folder ${handle.name}: ${reason}.`;
  } finally {
    isSyncing = false;
  }
}

export async function reconnectFolder(): Promise<void> {
  await folder.value?.handle.requestPermission({ mode: "readwrite" });
  await syncFolder();
}

export function leaveFolder(): void {
  folder.value = undefined;
  folderTrouble.value = undefined;
}

async function reconcile(handle: FolderHandle): Promise<void> {
  const onDisk = await readFolder(handle);
  if (folder.value?.handle !== handle) return;
  const { agreed } = folder.value;
  const filesBefore = files.value;
  const paths = new Set([...agreed.keys(), ...onDisk.keys(), ...filesBefore.map((it) => it.path).filter(isMirrored)]);
  const toRemove: string[] = [];
  const toWrite: File[] = [];
  for (const path of paths) {
    const mine = ownFile(path);
    const theirs = onDisk.get(path);
    if (mine?.text === theirs) agree(path, theirs);
    else if (theirs === agreed.get(path)) {
      if (mine) toWrite.push(mine);
      else toRemove.push(path);
    } else takeFromDisk(path, theirs, agreed.get(path));
  }
  if (files.value !== filesBefore) void reload();
  // Removals come first, for a disk where `Bard.rhai` and `bard.rhai` are one file.
  for (const path of toRemove) {
    await removeFromFolder(handle, path);
    agree(path, undefined);
  }
  for (const file of toWrite) {
    await writeToFolder(handle, file);
    agree(file.path, file.text);
  }
}

function takeFromDisk(path: string, text: string | undefined, agreedText: string | undefined): void {
  const mine = ownFile(path);
  const isEditedHere = mine !== undefined && mine.text !== agreedText;
  if (text !== undefined) putFile({ path, text });
  else if (mine && !isEditedHere) removeFile(mine);
  if (text !== undefined && isEditedHere) {
    notice.value = { text: `${path} was changed both here and in the folder. Yours is now ${putBeside(mine)}.` };
  }
  agree(path, text);
}

function agree(path: string, text: string | undefined): void {
  if (!folder.value || folder.value.agreed.get(path) === text) return;
  const agreed = new Map(folder.value.agreed);
  if (text === undefined) agreed.delete(path);
  else agreed.set(path, text);
  folder.value = { ...folder.value, agreed };
}
