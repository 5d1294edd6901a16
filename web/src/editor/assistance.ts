// Mistakes marked as they are typed, and completion. Both come from the runtime.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { linter, type Diagnostic } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { Errand } from "../engine/errand";
import type { Span } from "../engine/protocol";
import { ask } from "../work/commands";
import { files, worldName } from "../work/state";
import { rhai } from "./language";

const checker = new Errand();

export function assistance(path: string): Extension {
  return [linter((view) => mistakes(path, view.state.doc), { delay: 400 }), rhai.data.of({ autocomplete: complete })];
}

/** A span counts characters, and the editor counts UTF-16 units. */
export function rangeOf(span: Span, text: Text): { from: number; to: number } {
  const line = text.line(Math.max(1, Math.min(span.line, text.lines)));
  const offset = (column: number) =>
    line.from +
    Array.from(line.text)
      .slice(0, Math.max(0, column - 1))
      .join("").length;
  return { from: offset(span.column), to: offset(span.end_column) };
}

async function mistakes(file: string, text: Text): Promise<Diagnostic[]> {
  const world = worldName.value.endsWith(".json") ? "empty" : worldName.value;
  const found = checker.run([{ call: "set_files", files: files.value }], { call: "check", world, file }, "problems");
  const { problems } = await found.catch(() => ({ problems: [] }));
  return problems.flatMap(({ message, notes, spans }) => {
    const span = spans.find((it) => it.file === file);
    return span ? [{ ...rangeOf(span, text), severity: "error", message: [message, ...notes].join("\n") }] : [];
  });
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/\.?[\p{L}\w]*/u);
  if (!word || (word.text === "" && !context.explicit)) return null;
  const { functions, messages, classes } = await ask({ call: "vocabulary" }, "vocabulary");
  const isMessage = word.text.startsWith(".");
  const options = isMessage
    ? messages.map((label) => ({ label, type: "method" }))
    : [
        ...functions.map((label) => ({ label, type: "function" })),
        ...classes.map((label) => ({ label, type: "class" })),
      ];
  return { from: word.from + Number(isMessage), options, validFor: /^[\p{L}\w]*$/u };
}
