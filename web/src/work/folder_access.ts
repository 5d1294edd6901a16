// What the page needs of a real folder, and how it gets that in the browsers that have the File System Access API.

import type { File } from "../engine/protocol";
import { textFor } from "./incoming_files";
import { bytesOf, isMedia, LARGEST_MEDIA } from "./media_files";
import { baseName, isPlainPath } from "./paths";

const MOST_ENTRIES = 2000;
const TOOL_FOLDERS = ["node_modules", "target"];

/** A way to reach a real folder: by the browser's handle, or by a server. */
export interface FolderAccess {
  name: string;
  /** The page neither reads nor writes any other file. */
  isMirrored: (path: string) => boolean;
  /** The text of each file, by its path. It fails if any is missed, since that one would look deleted. */
  read(): Promise<Map<string, string>>;
  write(file: File): Promise<void>;
  remove(path: string): Promise<void>;
}

interface Access {
  mode: "readwrite";
}

/** TypeScript's own types lack the parts that only some browsers have. */
export interface FolderHandle extends FileSystemDirectoryHandle {
  values(): AsyncIterable<FolderHandle | FileSystemFileHandle>;
  queryPermission(access: Access): Promise<PermissionState>;
  requestPermission(access: Access): Promise<PermissionState>;
}

declare global {
  interface Window {
    showDirectoryPicker?: (access: Access) => Promise<FolderHandle>;
  }
}

export const canUseFolders = window.showDirectoryPicker !== undefined;

/** Answers nothing if the user cancels. */
export async function pickFolder(): Promise<FolderHandle | undefined> {
  try {
    return await window.showDirectoryPicker?.({ mode: "readwrite" });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}

export function accessByHandle(root: FolderHandle): FolderAccess {
  return {
    name: root.name,
    isMirrored,
    read: () => readFolder(root),
    write: (file) => writeToFolder(root, file),
    remove: (path) => removeFromFolder(root, path),
  };
}

export function isVisited(path: string): boolean {
  return isPlainPath(path) && !path.split("/").some((it) => TOOL_FOLDERS.includes(it));
}

function isMirrored(path: string): boolean {
  return isVisited(path) && (/\.(rhai|transcript|css)$|(^|\/)assignment\.md$/.test(path) || isMedia(path));
}

function isTooLarge(file: Blob, path: string): boolean {
  return isMedia(path) && file.size > LARGEST_MEDIA;
}

/** The folder is read every second, which is too often to encode its pictures and sounds again. */
const mediaRead = new Map<string, { stamp: string; text: string }>();

async function readFile(file: globalThis.File, path: string): Promise<string> {
  const stamp = `${file.lastModified} ${file.size}`;
  const earlier = mediaRead.get(path);
  if (earlier?.stamp === stamp) return earlier.text;
  const text = await textFor(path, new Uint8Array(await file.arrayBuffer()));
  if (isMedia(path)) mediaRead.set(path, { stamp, text });
  return text;
}

async function readFolder(root: FolderHandle): Promise<Map<string, string>> {
  if ((await root.queryPermission({ mode: "readwrite" })) !== "granted") {
    throw new Error("the browser needs your permission");
  }
  const texts = new Map<string, string>();
  let entries = 0;
  const visit = async (handle: FolderHandle, prefix: string) => {
    for await (const entry of handle.values()) {
      if (++entries > MOST_ENTRIES) throw new Error(`${root.name} has over ${MOST_ENTRIES} files`);
      const path = prefix + entry.name;
      if (entry.kind === "directory" && isVisited(path)) await visit(entry, `${path}/`);
      if (entry.kind === "file" && isMirrored(path)) {
        const file = await entry.getFile();
        if (!isTooLarge(file, path)) texts.set(path, await readFile(file, path));
      }
    }
  };
  await visit(root, "");
  return texts;
}

async function writeToFolder(root: FolderHandle, { path, text }: File): Promise<void> {
  const parent = await parentOf(root, path);
  const file = await parent.getFileHandle(baseName(path), { create: true });
  if (isTooLarge(await file.getFile(), path)) throw new Error(`it has another ${path}, of over 16 MiB`);
  mediaRead.delete(path);
  const stream = await file.createWritable();
  await stream.write(bytesOf({ path, text }));
  await stream.close();
}

async function removeFromFolder(root: FolderHandle, path: string): Promise<void> {
  const parent = await parentOf(root, path);
  await parent.removeEntry(baseName(path));
}

async function parentOf(root: FolderHandle, path: string): Promise<FileSystemDirectoryHandle> {
  let parent: FileSystemDirectoryHandle = root;
  for (const name of path.split("/").slice(0, -1)) parent = await parent.getDirectoryHandle(name, { create: true });
  return parent;
}
