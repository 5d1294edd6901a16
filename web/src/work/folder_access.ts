// Reads and writes a real folder, in the browsers that have the File System Access API.

import type { File } from "../engine/protocol";
import { decode } from "./incoming_files";
import { baseName, isPlainPath } from "./paths";

const MOST_ENTRIES = 2000;
const TOOL_FOLDERS = ["node_modules", "target"];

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

function isVisited(path: string): boolean {
  return isPlainPath(path) && !path.split("/").some((it) => TOOL_FOLDERS.includes(it));
}

/** The page neither reads nor writes any other file. */
export function isMirrored(path: string): boolean {
  return isVisited(path) && /\.(rhai|transcript|css)$/.test(path);
}

/** The text of each file, by its path. */
export async function readFolder(root: FolderHandle): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  let entries = 0;
  const visit = async (handle: FolderHandle, prefix: string) => {
    for await (const entry of handle.values()) {
      if (++entries > MOST_ENTRIES) throw new Error(`${root.name} has over ${MOST_ENTRIES} files`);
      const path = prefix + entry.name;
      if (entry.kind === "directory" && isVisited(path)) await visit(entry, `${path}/`);
      if (entry.kind === "file" && isMirrored(path)) {
        const file = await entry.getFile();
        texts.set(path, await decode(new Uint8Array(await file.arrayBuffer())));
      }
    }
  };
  await visit(root, "");
  return texts;
}

export async function writeToFolder(root: FolderHandle, { path, text }: File): Promise<void> {
  const parent = await parentOf(root, path);
  const file = await parent.getFileHandle(baseName(path), { create: true });
  const stream = await file.createWritable();
  await stream.write(text);
  await stream.close();
}

export async function removeFromFolder(root: FolderHandle, path: string): Promise<void> {
  const parent = await parentOf(root, path);
  await parent.removeEntry(baseName(path));
}

async function parentOf(root: FolderHandle, path: string): Promise<FileSystemDirectoryHandle> {
  let parent: FileSystemDirectoryHandle = root;
  for (const name of path.split("/").slice(0, -1)) parent = await parent.getDirectoryHandle(name, { create: true });
  return parent;
}
