// Files and saves, in and out of the page.

import { strToU8, unzipSync, zipSync } from "fflate";
import type { File as Text } from "../engine/protocol";
import { download } from "../parts/download";
import { ask, reload } from "./commands";
import { resume } from "./opening";
import { addFiles, isPlainPath } from "./files";
import { showFile } from "./panes";
import { files, notice, worldName } from "./state";

const LARGEST_FILE = 64 << 20;

interface Incoming {
  path: string;
  bytes: Uint8Array;
}

/** A `.json` file by itself is a save, and is opened. A zip is unpacked. */
export async function importFiles(chosen: File[]): Promise<void> {
  const [texts, complaints]: [Text[], string[]] = [[], []];
  const complain = (name: string, error: unknown) =>
    complaints.push(`${name} was left out: ${error instanceof Error ? error.message : String(error)}.`);
  for (const file of chosen) {
    for (const { path, bytes } of await unpack(file).catch((error: unknown) => (complain(file.name, error), []))) {
      const { text } = await ask({ call: "decode", bytes: Array.from(bytes) }, "text");
      if (text.includes("\0")) complain(path, "it is not text");
      else texts.push({ path, text });
    }
  }
  const [first] = texts;
  if (first && texts.length === 1 && first.path.endsWith(".json")) return resume(first.path, first.text);
  addFiles(texts);
  if (complaints.length > 0) notice.value = { ...notice.value, text: complaints.join(" ") };
  if (first) showFile(first.path);
  await reload();
}

async function unpack(file: File): Promise<Incoming[]> {
  if (file.size > LARGEST_FILE) throw new Error("it is over 64 MiB");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.zip$/i.test(file.name)) return [{ path: file.webkitRelativePath || file.name, bytes }];
  let room = LARGEST_FILE;
  const unpacked = unzipSync(bytes, {
    filter: ({ name, originalSize }) => {
      if (!isPlainPath(name)) return false;
      if ((room -= originalSize) < 0) throw new Error("it unpacks to over 64 MiB");
      return true;
    },
  });
  return Object.entries(unpacked).map(([path, bytes]) => ({ path, bytes }));
}

export function downloadFiles(): void {
  const entries = files.value.map((it) => [it.path, strToU8(it.text)] as const);
  download("askworld-files.zip", zipSync(Object.fromEntries(entries)).slice());
}

export async function downloadSave(): Promise<void> {
  const { text } = await ask({ call: "save" }, "text");
  download(`${worldName.value.replace(/\.\w+$/, "").replaceAll("/", "-")}.json`, text);
}
