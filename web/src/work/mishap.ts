// When a desk's journal no longer gives its world, what the journal held becomes files, so that none of it is lost.

import { allCalls } from "../engine/journal";
import type { Call, File, Line } from "../engine/protocol";
import type { Mishap } from "../engine/world";
import { freePath } from "./paths";
import { ownFile } from "./state";

const MOST_NAMED = 5;

export function rescue({ journal, failed }: Mishap): { files: File[]; note: Line } {
  const commands = allCalls(journal).flatMap(typedIn);
  const files = failed.flatMap(saveIn).map((text) => ({ path: unused("earlier-world.json"), text }));
  if (commands.length > 0) files.push({ path: unused("earlier-commands.txt"), text: `${commands.join("\n")}\n` });
  const named = failed.flatMap(typedIn).slice(0, MOST_NAMED);
  const sentences = [
    "This world could not be rebuilt just as it was, so the log above may differ from it.",
    ...files.map((it) => `What it was made from is kept in ${it.path}.`),
    ...(named.length > 0 ? ["Among the commands that now fail, and were left out:", ...named] : []),
  ];
  return { files, note: { kind: "note", text: sentences.join("\n") } };
}

function typedIn(call: Call): string[] {
  return call.call === "run" && call.action.action === "line" ? [call.action.text, ...call.answers] : [];
}

function saveIn(call: Call): string[] {
  return call.call === "run" && call.action.action === "resume" ? [call.action.save] : [];
}

function unused(path: string): string {
  return freePath(path, (it) => ownFile(it) !== undefined);
}
