// Marks the line that is being stepped through, with its variables beside it. A click on a line's number goes to the
// times that it ran.

import { StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, lineNumbers, type DecorationSet } from "@codemirror/view";
import type { CodeStep } from "../engine/protocol";
import { stepToLine } from "../work/stepping";

const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { docChanged, effects }) =>
    effects.find((it) => it.is(setMarks))?.value ?? (docChanged ? Decoration.none : old),
  provide: (field) => EditorView.decorations.from(field),
});

class Values extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override eq(other: Values): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "step-values", textContent: this.text });
  }
}

export function stepMarker(path: string): Extension {
  const click = (view: EditorView, { from }: { from: number }) => {
    stepToLine(path, view.state.doc.lineAt(from).number);
    return true;
  };
  return [marks, lineNumbers({ domEventHandlers: { click } })];
}

/** The variables that the line names, each with what it goes on to become. */
function valuesOn({ kind, text, variables, changes, outcome }: CodeStep): string {
  if (kind === "answer" || kind === "failure") return outcome;
  const words = new Set(text.match(/this\.\w+|\w+/g));
  const newValue = (name: string) =>
    changes.find((it) => (name.startsWith("this.") ? it.name.endsWith(name.slice("this".length)) : it.name === name));
  const old = variables
    .filter(({ name }) => name !== "this" && words.has(name))
    .map(({ name, value }) => {
      const next = newValue(name)?.value ?? value;
      return next === value ? `${name} = ${value}` : `${name} = ${value} → ${next}`;
    });
  const declared = changes.filter(({ name }) => words.has(name) && !variables.some((it) => it.name === name));
  return [...old, ...declared.map(({ name, value }) => `${name} → ${value}`)].join(", ");
}

/** Nothing if the line has been edited since it ran. */
function lineOf({ span, text }: CodeStep, doc: Text) {
  const line = span.line <= doc.lines ? doc.line(span.line) : undefined;
  return line?.text.includes(text) ? line : undefined;
}

export function markStep(view: EditorView, step: CodeStep | undefined): void {
  const line = step && lineOf(step, view.state.doc);
  if (!step || !line) return view.dispatch({ effects: setMarks.of(Decoration.none) });
  const decorations = Decoration.set([
    Decoration.line({ class: "step-line" }).range(line.from),
    Decoration.widget({ widget: new Values(valuesOn(step)), side: 1 }).range(line.to),
  ]);
  // The view stays where it is for someone who is typing.
  const scroll = view.hasFocus ? [] : [EditorView.scrollIntoView(line.from, { y: "nearest", yMargin: 60 })];
  view.dispatch({ effects: [setMarks.of(decorations), ...scroll] });
}
