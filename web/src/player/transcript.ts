// The story as a transcript that `askworld test` can replay. The route to the present is its input and output.
// All else that the reader saw, such as what was undone, stands in its place as remarks.

import type { Line } from "../engine/protocol";
import type { Route } from "./route";
import { game, type Passage } from "./state";

const ANY_LINES = "...";
const ANY_TEXT = "[..]";
const START = "> play_game()";

export function asTranscript(route: Route | undefined, story: Passage[]): string {
  const [opening, ...commands] = route?.passages ?? [];
  const onRoute = new Set(route?.passages.map((it) => it.id));
  let asides = story.filter((it) => !onRoute.has(it.id));
  // The assignment's narrator has no headings, and tells a terminal of ticks and results that a page leaves out.
  const isExact = opening?.lines.some((it) => it.kind === "heading") ?? false;
  const parts = [headers(route), [ANY_LINES, START, ...openingRows(opening?.lines ?? [], isExact)]];
  for (const { id, input = "", lines } of commands) {
    parts.push(...asides.filter((it) => it.id < id).map(asideRows));
    asides = asides.filter((it) => it.id > id);
    parts.push([`> ${input}`, ...outputRows(lines, isExact)]);
  }
  parts.push(...asides.map(asideRows));
  return parts.map((rows) => `${rows.join("\n")}\n`).join("\n");
}

function headers(route: Route | undefined): string[] {
  const rows = [
    `;; title: ${game.title.replaceAll("\n", " ")}, as someone played it`,
    ...[game.world, ...game.overlays].map((it) => `;; world: ${fromGamesFolder(it)}`),
    ...(game.guests.length > 0 ? [";; guests: guests"] : []),
    `;; seed: ${route?.seed ?? 1}`,
    ";; In the game's folder, `askworld test` replays this. Lines that start with `;; |` are only for reading.",
  ];
  if (!route) rows.push(";; This game went on from a save whose commands are not known, so none is replayed.");
  else if (route.edition !== game.edition) rows.push(";; This game began in another edition, whose words may differ.");
  return rows;
}

/** The page names its scripts from the folder that holds them all, which may be above the game's own. */
function fromGamesFolder(path: string): string {
  if (!path.startsWith("./")) return path;
  const folder = game.world.startsWith("./") ? game.world.split("/").slice(0, -1) : ["."];
  const parts = path.split("/");
  while (folder.length > 0 && folder[0] === parts[0]) {
    folder.shift();
    parts.shift();
  }
  return [...folder.map(() => ".."), ...parts].join("/");
}

/** A page cannot tell what the world said as it loaded from the opening's first words, so those are not compared. */
function openingRows(lines: Line[], isExact: boolean): string[] {
  const start = isExact ? lines.findIndex((it) => it.kind === "heading") : lines.length;
  const preface = lines
    .slice(0, start)
    .flatMap((it) => (it.kind === "typed" ? [...rowsFor(it), ANY_LINES] : remarks(it)));
  return [ANY_LINES, ...preface, ...outputRows(lines.slice(start), true)];
}

function outputRows(lines: Line[], isExact: boolean): string[] {
  const rows = lines.flatMap((it) => (isExact ? rowsFor(it) : [...rowsFor(it), ANY_LINES]));
  return isExact ? rows : [ANY_LINES, ...rows];
}

function rowsFor(line: Line): string[] {
  switch (line.kind) {
    case "output":
    case "answer":
      return line.text.split("\n").map(escaped);
    case "heading":
      return [ANY_TEXT + line.text + ANY_TEXT];
    case "typed":
      return [...remark(line.prompt), `> ${line.text}`];
    // These are worded for a page, and name files by the page's paths.
    case "note":
      return [ANY_LINES];
    case "problem":
      return [...(line.report.startsWith("error:") ? [`error: ${ANY_TEXT}`] : []), ANY_LINES, ...remarks(line)];
  }
}

/** A row of output, written so that it does not read as input or as a remark. */
function escaped(row: string): string {
  return /^([>+](\s|$)|;;)/.test(row) ? ANY_TEXT + row : row;
}

function asideRows({ input, lines }: Passage): string[] {
  return [...(input === undefined ? [] : remark(`> ${input}`)), ...lines.flatMap(remarks)];
}

function remarks(line: Line): string[] {
  return remark(line.kind === "problem" ? line.report : line.kind === "typed" ? line.prompt + line.text : line.text);
}

/** The bar keeps a sentence with a colon from reading as a header. */
function remark(text: string): string[] {
  const rows = text.split("\n").filter((it) => it.trim());
  return rows.map((it) => `;; | ${it.trimEnd()}`);
}
