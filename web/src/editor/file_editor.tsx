// One file in CodeMirror. Each file keeps its cursor and its own undo while another is shown.

import { indentWithTab } from "@codemirror/commands";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorState, Prec, Transaction, type ChangeSet } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { File } from "../engine/protocol";
import { reload } from "../work/commands";
import { editFile } from "../work/files";
import { project } from "../work/project";
import { cursorTarget, files } from "../work/state";
import { currentCode } from "../work/stepping";
import { assistance, markAgain, rangeOf } from "./assistance";
import { colours, rhai } from "./language";
import { markStep, stepMarker } from "./step_marker";
import "./file_editor.css";

const states = new Map<string, EditorState>();

export function FileEditor({ file, isOwn }: { file: File; isOwn: boolean }) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const key = `${String(isOwn)} ${file.path}`;
  useLayoutEffect(() => {
    const made = new EditorView({
      state: states.get(key) ?? stateFor(file, isOwn),
      parent: parent.current ?? undefined,
    });
    view.current = made;
    return () => {
      states.set(key, made.state);
      made.destroy();
    };
  }, [key]);
  useLayoutEffect(() => {
    const state = view.current?.state;
    const insert = state?.toText(file.text);
    if (!state || !insert || insert.eq(state.doc)) return;
    // The text came from elsewhere, such as another tab, so it is not for Ctrl-Z to take back.
    const annotations = Transaction.addToHistory.of(false);
    view.current?.dispatch({ changes: { from: 0, to: state.doc.length, insert }, annotations });
  }, [key, file.text]);
  useLayoutEffect(() => {
    if (view.current) markAgain(view.current);
  }, [key, JSON.stringify(project.value), files.value.length]);
  useLayoutEffect(() => {
    if (!view.current || cursorTarget.value?.file !== file.path) return;
    const { from, to } = rangeOf(cursorTarget.value, view.current.state.doc);
    view.current.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    view.current.focus();
    cursorTarget.value = undefined;
  }, [key, cursorTarget.value]);
  const step = currentCode.value?.span.file === file.path ? currentCode.value : undefined;
  useLayoutEffect(() => {
    if (view.current) markStep(view.current, step);
  }, [key, step]);
  return <div class="sheet-of-code" ref={parent} />;
}

function stateFor({ path, text }: File, isOwn: boolean): EditorState {
  const isScript = path.endsWith(".rhai");
  const reloadNow = () => (void reload(), true);
  return EditorState.create({
    doc: text,
    extensions: [
      basicSetup,
      Prec.high(
        keymap.of([
          { key: "Mod-s", run: reloadNow },
          { key: "Mod-Enter", run: reloadNow },
        ]),
      ),
      keymap.of([indentWithTab]),
      indentUnit.of("    "),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": path, "aria-describedby": "editor-keys", tabindex: "0" }),
      EditorState.readOnly.of(!isOwn),
      isScript ? [rhai, syntaxHighlighting(colours)] : [],
      isScript && isOwn ? [assistance(path), lintGutter(), stepMarker(path)] : [],
      EditorView.updateListener.of(({ changes, docChanged, focusChanged, state, view }) => {
        if (docChanged && isOwn) editFile({ path, text: state.doc.toString() }, removedLength(changes));
        if (focusChanged && !view.hasFocus && isOwn) void reload();
      }),
    ],
  });
}

function removedLength(changes: ChangeSet): number {
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  return removed;
}
