// A small world in the part of an address after `#`, which a browser sends to no server.

import { compressToEncodedURIComponent, decompressFromEncodedURIComponent } from "lz-string";
import * as z from "zod/mini";
import { isPlainPath } from "./paths";

const MARK = "#starter=";
/** Mail programs and course pages cut longer links. */
const LONGEST = 30_000;

const Starter = z.object({
  world: z.string(),
  files: z.array(z.object({ path: z.string().check(z.refine(isPlainPath)), text: z.string() })),
  /** The files to load over the world. */
  load: z.array(z.string()),
  guests: z.optional(z.array(z.string())),
  suite: z.optional(z.string()),
});
export type Starter = z.infer<typeof Starter>;

export function linkTo(starter: Starter): string {
  const link = new URL(MARK + compressToEncodedURIComponent(JSON.stringify(starter)), location.href).href;
  if (link.length > LONGEST) throw new Error("These files are too large for a link. Download them instead.");
  return link;
}

export function starterIn(hash: string): Starter | undefined {
  if (!hash.startsWith(MARK)) return undefined;
  try {
    return Starter.parse(JSON.parse(decompressFromEncodedURIComponent(hash.slice(MARK.length))));
  } catch {
    throw new Error("This link is cut short or damaged, so its files could not be opened. Ask for it again.");
  }
}
