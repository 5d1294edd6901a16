// Rhai to read, coloured as the editor colours it.

import { highlightCode } from "@lezer/highlight";
import type { ComponentChildren } from "preact";
import { colours, rhai } from "./language";

export function HighlightedCode({ text }: { text: string }) {
  const parts: ComponentChildren[] = [];
  const putText = (piece: string, classes: string) =>
    parts.push(classes ? <span class={classes}>{piece}</span> : piece);
  highlightCode(text, rhai.parser.parse(text), colours, putText, () => parts.push("\n"));
  return <pre>{parts}</pre>;
}
