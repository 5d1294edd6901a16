// Turns lines that were written for a terminal into a book's blocks.

import type { Line } from "../engine/protocol";
import { game, type Passage } from "./state";

export type Block = Exclude<Line, { kind: "output" | "answer" }> | { kind: "prose" | "figure"; text: string };

/** A line this long was broken to fit a terminal, and not to end a thought. */
const WRAPPED = 70;

const INDENTED = /^\s+\S/;

/** Spaces that line things up, or a rule. */
const COLUMNS = /\S {3}\s*\S|(\S ){7}|(\S {2}){4}|-{8}|[│─┼]/;

/** Whether a row could be part of a board, a table or a drawing. An indent or a bar among words is not enough. */
function looksDrawn(row: string, neighbours: string[]): boolean {
  if (COLUMNS.test(row)) return true;
  const bars = [...row.matchAll(/\|/g)];
  const isRuled = (other: string) => bars.every(({ index }) => /[|+]/.test(other.charAt(index)));
  if (bars.length > 0 && neighbours.some(isRuled)) return true;
  return (INDENTED.test(row) || /[|+]/.test(row)) && !/\p{L}{3}/u.test(row);
}

/** A figure has at least two rows. One row has nothing to line up with, so it may as well wrap. */
function figureRows(rows: string[]): boolean[] {
  const drawn = rows.map((row, index) => looksDrawn(row, [rows[index - 1] ?? "", rows[index + 1] ?? ""]));
  return drawn.map((isDrawn, index) => isDrawn && (drawn[index - 1] === true || drawn[index + 1] === true));
}

export function typeset(lines: Line[]): Block[] {
  const rowsOf = (line: Line) => (line.kind === "output" || line.kind === "answer" ? line.text.split("\n") : [""]);
  const rows = lines.flatMap((line) => rowsOf(line).map((text, index) => ({ line, text, isFirst: index === 0 })));
  const isInFigure = figureRows(rows.map((it) => it.text));
  const blocks: Block[] = [];
  for (const [index, { line, text, isFirst }] of rows.entries()) {
    const last = blocks.at(-1);
    const kind = isInFigure[index] ? "figure" : "prose";
    const followsLongRow = (rows[index - 1]?.text.length ?? 0) >= WRAPPED;
    const isWrapped = followsLongRow && (isFirst ? /^\p{Ll}/u : /^\S/).test(text);
    const continuesList = INDENTED.test(text) && INDENTED.test(rows[index - 1]?.text ?? "");
    if (line.kind !== "output" && line.kind !== "answer") blocks.push(line);
    else if (last?.kind === "figure" && kind === "figure") last.text += `\n${text}`;
    else if (last?.kind === "prose" && kind === "prose" && isWrapped) last.text += ` ${text}`;
    else if (last?.kind === "prose" && kind === "prose" && continuesList) last.text += `\n${text}`;
    else if (text.trim()) blocks.push({ kind, text });
  }
  return blocks;
}

/** A story's opening gives its title and author, which the page has already set above it. */
export function withoutTitle(opening: Block[]): Block[] {
  const says = (block: Block | undefined, words: string) =>
    block?.kind === "prose" && block.text.toLowerCase() === words.toLowerCase();
  const title = opening.findIndex((it) => says(it, game.title));
  if (!game.is_titled || title < 0) return opening;
  return opening.toSpliced(title, says(opening[title + 1], `by ${game.author}`) ? 2 : 1);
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
