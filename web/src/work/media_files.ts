// Pictures, sounds and fonts among the user's files. The text of one is its `data:` address, in base 64.

import { strFromU8, strToU8 } from "fflate";
import type { File } from "../engine/protocol";

export const LARGEST_MEDIA = 16 << 20;
const ADDRESS_START = /^data:[^,]*;base64,/;

/** As `src/report/media.rs` lists them. */
const TYPES = new Map([
  ["gif", "image/gif"],
  ["jpeg", "image/jpeg"],
  ["jpg", "image/jpeg"],
  ["png", "image/png"],
  ["svg", "image/svg+xml"],
  ["webp", "image/webp"],
  ["m4a", "audio/mp4"],
  ["mp3", "audio/mpeg"],
  ["ogg", "audio/ogg"],
  ["wav", "audio/wav"],
  ["otf", "font/otf"],
  ["ttf", "font/ttf"],
  ["woff", "font/woff"],
  ["woff2", "font/woff2"],
]);

/** Such as `image/png`. */
export function mediaType(path: string): string | undefined {
  return TYPES.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "");
}

export function isMedia(path: string): boolean {
  return mediaType(path) !== undefined;
}

export function addressFor(path: string, bytes: Uint8Array): string {
  return `data:${mediaType(path) ?? ""};base64,${btoa(strFromU8(bytes, true))}`;
}

/** What any file holds on a disk. A released desk may have an SVG picture as plain text. */
export function bytesOf({ path, text }: File): Uint8Array<ArrayBuffer> {
  try {
    if (isMedia(path) && ADDRESS_START.test(text)) return strToU8(atob(text.replace(ADDRESS_START, "")), true).slice();
  } catch {
    // A link may hold a damaged address, which the engine too takes as text.
  }
  return strToU8(text).slice();
}
