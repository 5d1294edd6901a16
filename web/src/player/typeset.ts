// Turns lines that were written for a terminal into a book's blocks.

import type { Line } from "../engine/protocol";
import { game, type Passage } from "./state";

export type Block = Exclude<Line, { kind: "output" | "answer" }> | { kind: "prose" | "figure"; text: string };

/** A line this long was broken to fit a terminal, and not to end a thought. */
const WRAPPED = 70;

/** Spaces that line things up mean a board or a table. */
const isFigure = (line: string) => /^\s+\S|\S {3}|(\S ){7}|(\S {2}){4}|-{8}|[│─┼|]/.test(line) && line.trim() !== "";

export function typeset(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  let previous = "";
  for (const line of lines) {
    if (line.kind !== "output" && line.kind !== "answer") {
      blocks.push(line);
      continue;
    }
    for (const [index, text] of line.text.split("\n").entries()) {
      const [last, kind] = [blocks.at(-1), isFigure(text) ? "figure" : "prose"] as const;
      const isWrapped = previous.length >= WRAPPED && text !== "" && (index > 0 || /^\p{Ll}/u.test(text));
      if (last?.kind === "figure" && kind === "figure") last.text += `\n${text}`;
      else if (last?.kind === "prose" && kind === "prose" && isWrapped) last.text += ` ${text}`;
      else if (text.trim() && text.toLowerCase() !== game.title.toLowerCase()) blocks.push({ kind, text });
      previous = text;
    }
  }
  return blocks;
}

export function asText(story: Passage[]): string {
  const words = (line: Line) =>
    line.kind === "problem" ? line.report : line.kind === "typed" ? line.prompt + line.text : line.text;
  const passages = story.map(({ input, lines }) => [
    ...(input === undefined ? [] : [`> ${input}`]),
    ...lines.map(words),
  ]);
  return passages.map((lines) => `${lines.join("\n")}\n`).join("\n");
}
