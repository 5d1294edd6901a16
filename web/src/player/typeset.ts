// Turns lines that were written for a terminal into a book's blocks.

import type { Line, PublishedGame, TextRun } from "../engine/protocol";

export type Block = Exclude<Line, { kind: "output" | "answer" }> | { kind: "prose" | "figure"; runs: TextRun[] };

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

function plain(text: string): TextRun {
  return { text, is_emphasised: false, is_strong: false, target: null };
}

function wordsOf(runs: TextRun[]): string {
  return runs.map((it) => it.text).join("");
}

/** A link or a picture stays whole, even if its words were written over two rows. */
function rowsOf(line: Line): TextRun[][] {
  if (line.kind !== "output" && line.kind !== "answer") return [[]];
  const rows: TextRun[][] = [[]];
  for (const run of (line.kind === "output" ? line.runs : undefined) ?? [plain(line.text)]) {
    const [first = "", ...others] = run.target ? [run.text.replaceAll("\n", " ")] : run.text.split("\n");
    rows.at(-1)?.push({ ...run, text: first });
    rows.push(...others.map((text) => [{ ...run, text }]));
  }
  return rows;
}

export function typeset(lines: Line[]): Block[] {
  const rows = lines.flatMap((line) =>
    rowsOf(line).map((runs, index) => ({ line, runs, text: wordsOf(runs), isFirst: index === 0 })),
  );
  const isInFigure = figureRows(rows.map((it) => it.text));
  const blocks: Block[] = [];
  for (const [index, { line, runs, text, isFirst }] of rows.entries()) {
    const last = blocks.at(-1);
    const kind = isInFigure[index] ? "figure" : "prose";
    const followsLongRow = (rows[index - 1]?.text.length ?? 0) >= WRAPPED;
    const isWrapped = followsLongRow && (isFirst ? /^\p{Ll}/u : /^\S/).test(text);
    const continuesList = INDENTED.test(text) && INDENTED.test(rows[index - 1]?.text ?? "");
    if (line.kind !== "output" && line.kind !== "answer") blocks.push(line);
    else if (last?.kind === "figure" && kind === "figure") last.runs.push(plain("\n"), ...runs);
    else if (last?.kind === "prose" && kind === "prose" && isWrapped) last.runs.push(plain(" "), ...runs);
    else if (last?.kind === "prose" && kind === "prose" && continuesList) last.runs.push(plain("\n"), ...runs);
    else if (text.trim() || runs.some((it) => it.target)) blocks.push({ kind, runs });
  }
  return blocks;
}

/** A story's opening gives its title and author, which the page has already set above it. */
export function withoutTitle(opening: Block[], game: PublishedGame): Block[] {
  const says = (block: Block | undefined, words: string) =>
    block?.kind === "prose" && wordsOf(block.runs).toLowerCase() === words.toLowerCase();
  const title = opening.findIndex((it) => says(it, game.title));
  if (!game.is_titled || title < 0) return opening;
  return opening.toSpliced(title, says(opening[title + 1], `by ${game.author}`) ? 2 : 1);
}
