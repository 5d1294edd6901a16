// Keeps a desk's files and a real folder the same. Each side is compared with how both last stood, so that an edit on
// one side is never taken for an old copy on the other.

import { signal } from "@preact/signals";
import type { File } from "../engine/protocol";
import { reload } from "./commands";
import { putBeside, putFile, removeFile } from "./files";
import { accessByHandle, type FolderAccess, type FolderHandle } from "./folder_access";
import { accessByServer, type ServedFolder } from "./served_folder";
import { files, notice, ownFile } from "./state";

export type FolderPlace = { handle: FolderHandle; served?: never } | { served: ServedFolder; handle?: never };

export type LinkedFolder = FolderPlace & {
  /** The text of each file when the desk and the folder last agreed on it. */
  agreed: Map<string, string>;
};

export const folder = signal<LinkedFolder | undefined>(undefined);
export const folderTrouble = signal<string | undefined>(undefined);

let isSyncing = false;

export function accessTo(place: FolderPlace): FolderAccess {
  return place.served ? accessByServer(place.served) : accessByHandle(place.handle);
}

export async function syncFolder(): Promise<void> {
  const place = folder.value;
  if (!place || isSyncing) return;
  const access = accessTo(place);
  isSyncing = true;
  try {
    await reconcile(place, access);
    folderTrouble.value = undefined;
  } catch (error) {
    const reason = (error as Error).message.replace(/\.$/, "");
    folderTrouble.value = `Your edits are not reaching the folder ${access.name}: ${reason}.`;
  } finally {
    isSyncing = false;
  }
}

export async function reconnectFolder(): Promise<void> {
  await folder.value?.handle?.requestPermission({ mode: "readwrite" });
  await syncFolder();
}

export function leaveFolder(): void {
  folder.value = undefined;
  folderTrouble.value = undefined;
}

async function reconcile(place: LinkedFolder, access: FolderAccess): Promise<void> {
  const onDisk = await access.read();
  if (folder.value !== place) return;
  const { agreed } = place;
  const filesBefore = files.value;
  const paths = new Set([
    ...agreed.keys(),
    ...onDisk.keys(),
    ...filesBefore.map((it) => it.path).filter(access.isMirrored),
  ]);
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
    await access.remove(path);
    agree(path, undefined);
  }
  // A file that the folder refuses must not hold up the others.
  let failure: Error | undefined;
  for (const file of toWrite) {
    try {
      await access.write(file);
      agree(file.path, file.text);
    } catch (error) {
      failure ??= error as Error;
    }
  }
  if (failure) throw failure;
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
