// Starts the method that a message lacked, in the file where it belongs.

import type { MissingMethod } from "../engine/protocol";
import { putFile } from "./files";
import { loadFile } from "./opening";
import { showSource } from "./panes";
import { freePath } from "./paths";
import { project } from "./project";
import { files, ownFile, survey } from "./state";

/** The file of its class; or for a built-in class, the user's latest loaded file, or a new one. */
export function fileFor({ file }: MissingMethod): string {
  const { world, overlays } = project.value;
  const known = [file ?? undefined, ...overlays.toReversed(), world].find((it) => ownFile(it));
  return known ?? freePath("methods.rhai", (it) => ownFile(it) !== undefined);
}

export function isStarted({ signature }: MissingMethod): boolean {
  const opening = `fn ${signature.slice(0, signature.indexOf("("))}(`;
  return files.value.some((it) => it.text.includes(opening));
}

export async function startMethod(method: MissingMethod): Promise<void> {
  const path = fileFor(method);
  const old = ownFile(path)?.text.trimEnd() ?? "";
  const heading = `${old && `${old}\n\n`}fn ${method.signature} {\n`;
  putFile({ path, text: `${heading}    \n}\n` });
  if (!survey.value?.loaded.includes(path)) await loadFile(path);
  showSource({ file: path, line: heading.split("\n").length, column: 5, end_column: 5 });
}
