// Reads and writes the folder that `askworld workbench FOLDER` serves, in any browser.
// A key is good for one run of the server, and so for one folder. It is kept by that folder's path, and apart from the
// desk, so that every tab has the latest and none can write into another folder.

import { BackgroundEngine } from "../engine/background_engine";
import { storedText, storeText } from "../parts/stored_text";
import { isVisited, type FolderAccess } from "./folder_access";
import { textFor } from "./incoming_files";
import { bytesOf, isMedia } from "./media_files";

const PATIENCE_MS = 20_000;

export interface ServedFolder {
  name: string;
  /** Where it is on the server's disk. */
  path: string;
}

interface Listing extends ServedFolder {
  files: { path: string; stamp: string }[];
}

/** For a browser that stores nothing. */
let linkedKey: { path: string; key: string } | undefined;

/** A file is fetched again only when its stamp changes. A page works on just one folder. */
const textsRead = new Map<string, { stamp: string; text: string }>();

function keyName(path: string): string {
  return `askworld key of ${path}`;
}

/** Asks which folder a link's key opens, and keeps the key. */
export async function folderWithKey(key: string): Promise<ServedFolder> {
  const { name, path } = await list(key);
  linkedKey = { path, key };
  storeText(keyName(path), key);
  return { name, path };
}

export function accessByServer({ name, path }: ServedFolder): FolderAccess {
  const key = storedText(keyName(path)) ?? (linkedKey?.path === path ? linkedKey.key : "");
  return {
    name,
    isMirrored: isShared,
    read: () => readFolder(key),
    async write(file) {
      textsRead.delete(file.path);
      await request(key, "PUT", addressOf(file.path), bytesOf(file));
    },
    async remove(path) {
      await request(key, "DELETE", addressOf(path));
    },
  };
}

/** As `src/serve/shared_folder.rs` has it. */
function isShared(path: string): boolean {
  return isVisited(path) && !path.includes(":") && (/\.(rhai|transcript|css|md)$/.test(path) || isMedia(path));
}

function addressOf(path: string): string {
  return `folder/${path.split("/").map(encodeURIComponent).join("/")}`;
}

async function request(key: string, method: string, address: string, body?: BodyInit): Promise<Response> {
  const headers = { Authorization: `Bearer ${key}` };
  const response = await fetch(address, { method, headers, body, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => {
      throw new Error(
        `askworld workbench has stopped. Start it again on port ${location.port || "80"} and open its new link. ` +
          "Until then, this browser keeps your edits",
      );
    },
  );
  if (!response.ok) throw new Error((await response.text()).slice(0, 200) || response.statusText);
  return response;
}

async function list(key: string): Promise<Listing> {
  return (await (await request(key, "GET", "folder")).json()) as Listing;
}

async function readFolder(key: string): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const { path, stamp } of (await list(key)).files.filter((it) => isShared(it.path))) {
    let known = textsRead.get(path);
    if (known?.stamp !== stamp) {
      const response = await request(key, "GET", addressOf(path));
      known = { stamp, text: await textFor(path, new Uint8Array(await response.arrayBuffer()), decodeInBackground) };
      textsRead.set(path, known);
    }
    texts.set(path, known.text);
  }
  return texts;
}

/** The folder is first read before the page has a world to ask. */
async function decodeInBackground(bytes: number[]): Promise<{ text: string }> {
  const engine = new BackgroundEngine();
  try {
    return await engine.run([], { call: "decode", bytes }, "text");
  } finally {
    engine.stop();
  }
}
