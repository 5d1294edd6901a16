// Turns what was chosen or dropped, be it files, folders or zips, into paths and text.

import { unzipSync } from "fflate";
import type { File as TextFile } from "../engine/protocol";
import { ask } from "./commands";
import { addressFor, isMedia, LARGEST_MEDIA } from "./media_files";
import { isPlainPath } from "./paths";

const LARGEST_FILE = 64 << 20;

export interface Incoming {
  path: string;
  file: File;
}

export function chosenFiles(list: FileList | null): Incoming[] {
  const all = [...(list ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  return all.filter((it) => isPlainPath(it.path));
}

/** Call it during the event, after which the browser empties `data`. */
export async function droppedFiles(data: DataTransfer): Promise<Incoming[]> {
  const entries = [...data.items].flatMap((it) => it.webkitGetAsEntry() ?? []);
  if (!entries.some((it) => it.isDirectory)) return chosenFiles(data.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<Incoming[]> {
  const path = entry.fullPath.slice(1);
  if (!isPlainPath(path)) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found;
    for (const it of some) found.push(...(await filesUnder(it)));
  }
}

type Decoder = (bytes: number[]) => Promise<{ text: string }>;

const decodeInWorld: Decoder = (bytes) => ask({ call: "decode", bytes }, "text");

/** The engine knows the encodings other than UTF-8. */
export async function decode(bytes: Uint8Array, decodeOther = decodeInWorld): Promise<string> {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return (await decodeOther(Array.from(bytes))).text;
  }
}

/** The text that stands for a file on the desk. */
export async function textFor(path: string, bytes: Uint8Array, decodeOther?: Decoder): Promise<string> {
  return isMedia(path) ? addressFor(path, bytes) : decode(bytes, decodeOther);
}

export async function readTexts(incoming: Incoming[]): Promise<{ texts: TextFile[]; complaints: string[] }> {
  const texts: TextFile[] = [];
  const complaints: string[] = [];
  for (const it of incoming) {
    try {
      for (const [path, bytes] of await unpack(it)) {
        if (isMedia(path) && bytes.length > LARGEST_MEDIA) {
          complaints.push(`${path} was left out: it is over 16 MiB.`);
          continue;
        }
        const text = await textFor(path, bytes);
        if (text.includes("\0")) complaints.push(`${path} was left out: it is not text.`);
        else texts.push({ path, text });
      }
    } catch (error) {
      complaints.push(`${it.path} was left out: ${(error as Error).message}.`);
    }
  }
  return { texts, complaints };
}

async function unpack({ path, file }: Incoming): Promise<[string, Uint8Array][]> {
  if (file.size > LARGEST_FILE) throw new Error("it is over 64 MiB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.zip$/i.test(path)) return [[path, bytes]];
  let room = LARGEST_FILE;
  const unpacked = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!isPlainPath(name)) return false;
      if ((room -= originalSize) < 0) throw new Error("it unpacks to over 64 MiB");
      return true;
    },
  });
  return Object.entries(unpacked);
}
