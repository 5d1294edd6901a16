// Mistakes marked as they are typed, completion, hover and definitions. All come from the runtime's `assist`.

import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { forceLinting, linter, type Diagnostic } from "@codemirror/lint";
import { StateEffect, type Extension, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip, type ViewUpdate } from "@codemirror/view";
import { BackgroundEngine } from "../engine/background_engine";
import type { Call, NameInfo, Span, Wanted } from "../engine/protocol";
import { showSource } from "../work/panes";
import { project } from "../work/project";
import { files } from "../work/state";
import { rhai } from "./language";

/** Of a message that many classes have, hover shows this many. */
const MOST_SHOWN = 4;

const checker = new BackgroundEngine();
const helper = new BackgroundEngine();
const projectChanged = StateEffect.define();

/** The same text can be right in one project and wrong in another. */
export function markAgain(view: EditorView): void {
  view.dispatch({ effects: projectChanged.of(null) });
  forceLinting(view);
}

function needsRefresh({ transactions }: ViewUpdate): boolean {
  return transactions.some(({ effects }) => effects.some((it) => it.is(projectChanged)));
}

export function assistance(path: string): Extension {
  const follow = (view: EditorView, at: number) => (void goToDefinition(path, view.state.doc, at), true);
  return [
    linter((view) => mistakes(path, view.state.doc), { delay: 400, needsRefresh }),
    rhai.data.of({ autocomplete: (context: CompletionContext) => complete(path, context) }),
    hoverTooltip((view, at) => hover(path, view.state.doc, at)),
    keymap.of([{ key: "F12", run: (view) => follow(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && follow(view, view.posAtCoords(event, false)),
    }),
  ];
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

function placeOf(text: Text, at: number): { line: number; column: number } {
  const line = text.lineAt(at);
  return { line: line.number, column: Array.from(line.text.slice(0, at - line.from)).length + 1 };
}

const currentFiles = (): Call[] => [{ call: "set_files", files: files.value }];

export async function assist(file: string, wanted: Wanted): Promise<NameInfo[]> {
  const found = helper.run(currentFiles(), { call: "assist", project: project.value, file, wanted }, "meanings");
  return (await found.catch(() => ({ meanings: [] }))).meanings;
}

async function mistakes(file: string, text: Text): Promise<Diagnostic[]> {
  const found = checker.run(currentFiles(), { call: "check", project: project.value, file }, "problems");
  const { problems } = await found.catch(() => ({ problems: [] }));
  return problems.flatMap(({ message, notes, spans, is_warning }) => {
    const span = spans.find((it) => it.file === file);
    const severity = is_warning ? "warning" : "error";
    return span ? [{ ...rangeOf(span, text), severity, message: [message, ...notes].join("\n") }] : [];
  });
}

async function complete(file: string, context: CompletionContext): Promise<CompletionResult | null> {
  const word = context.matchBefore(/(\.|(the\(|import )"[\w /-]*)?[\p{L}\w]*/u);
  if (!word || (word.text === "" && !context.explicit)) return null;
  const offers = await assist(file, { wanted: "offers", ...placeOf(context.state.doc, context.pos) });
  const options = offers.map(({ name, role, signature, help }) => ({
    label: name,
    type: role === "slot" ? "property" : role,
    detail: signature,
    info: help || undefined,
  }));
  return { from: word.from + word.text.search(/[^."]*$/), options, validFor: /^[\p{L}\w]*$/u };
}

async function hover(file: string, text: Text, at: number): Promise<Tooltip | null> {
  const meanings = await assist(file, { wanted: "meanings", ...placeOf(text, at) });
  const dom = Object.assign(document.createElement("dl"), { className: "meanings" });
  for (const { signature, help } of meanings.filter((it) => it.signature).slice(0, MOST_SHOWN)) {
    dom.append(Object.assign(document.createElement("dt"), { textContent: signature }));
    dom.append(Object.assign(document.createElement("dd"), { textContent: help }));
  }
  return dom.hasChildNodes() ? { pos: at, above: true, create: () => ({ dom }) } : null;
}

async function goToDefinition(file: string, text: Text, at: number): Promise<void> {
  const span = (await assist(file, { wanted: "meanings", ...placeOf(text, at) })).find((it) => it.span)?.span;
  if (span) showSource(span);
}
