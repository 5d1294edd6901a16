// A command's messages and the lines of the user's own code, to step through.

import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import type { Stepping } from "../engine/protocol";
import { CodeDetail, Watch } from "../messages/code_detail";
import { Diagram } from "../messages/diagram";
import { ObjectDiagram } from "../messages/object_diagram";
import { failingRow, fold, isShown, rowsOf, rowsOnLine, type Row } from "../messages/rows";
import { StepDetail } from "../messages/step_detail";
import { counted } from "../parts/wording";
import { journal } from "../work/commands";
import {
  chosenRun,
  currentCode,
  followInEditor,
  hasOldCode,
  latestSubject,
  steppingOf,
  type Opening,
  type Subject,
} from "../work/stepping";
import "./messages.css";

const MOST_TIMES_LISTED = 40;

export function Messages() {
  const found = useSignal<{ subject: Subject; stepping?: Stepping } | undefined>(undefined);
  const showsObjects = useSignal(false);
  const subject = chosenRun.value?.subject ?? latestSubject(journal.value);
  useEffect(() => {
    let isWanted = true;
    const take = (stepping?: Stepping) => isWanted && (found.value = subject && { subject, stepping });
    if (subject) steppingOf(subject, () => isWanted).then(take, () => take());
    else take();
    return () => (isWanted = false);
  }, [subject?.key]);
  const { subject: shown, stepping } = found.value ?? {};
  if (!subject) return <p class="page faint">Send a message, and this shows who asked whom, line by line.</p>;
  if (!shown) return <p class="page faint">Finding its steps.</p>;
  if (!stepping?.trace.length)
    return (
      <p class="page faint">
        <code>{shown.label}</code> sent no message, and ran none of your code.
      </p>
    );
  const opening = shown.key === subject.key ? chosenRun.value?.opening : undefined;
  return <Stepper key={shown.key} subject={shown} stepping={stepping} opening={opening} showsObjects={showsObjects} />;
}

interface StepperProps {
  subject: Subject;
  stepping: Stepping;
  opening?: Opening;
  showsObjects: { value: boolean };
}

function rowToOpen(all: Row[], stepping: Stepping, opening: Opening, index: number): Row | undefined {
  switch (opening.at) {
    case "code":
      return all.find((it) => it.codeNumber === opening.number);
    case "failure":
      return failingRow(all, stepping, opening.message);
    case "line": {
      const times = rowsOnLine(all, opening.file, opening.line);
      return times.find((it) => it.index > index) ?? times[0];
    }
  }
}

function Stepper({ subject, stepping, opening, showsObjects }: StepperProps) {
  const all = useMemo(() => rowsOf(stepping), [stepping]);
  const opened = useSignal<ReadonlySet<number>>(new Set());
  const showsAll = useSignal(false);
  const chosen = useSignal(0);
  const rows = useMemo(() => (showsAll.value ? all : fold(all, opened.value)), [all, opened.value, showsAll.value]);
  const position = Math.max(
    0,
    rows.findLastIndex((it) => it.index <= chosen.value),
  );
  const codeOf = (row?: Row) => (row?.codeNumber === undefined ? undefined : stepping.code[row.codeNumber]);
  const choose = (row?: Row) => {
    chosen.value = row?.index ?? chosen.value;
    const code = codeOf(row);
    if (code) followInEditor(code);
  };
  const goTo = (to: number) => choose(rows[to]);
  useLayoutEffect(() => opening && choose(rowToOpen(all, stepping, opening, chosen.value)), [opening]);
  const row = rows[position];
  const code = codeOf(row);
  useEffect(() => {
    currentCode.value = code;
    return () => (currentCode.value = undefined);
  }, [code]);
  if (!row) return null;
  const nextLine = (isWanted: (depth: number) => boolean) =>
    rows.slice(position + 1).find((it) => "code" in it && isWanted(it.code.depth)) ?? rows.at(-1);
  const isOld = hasOldCode(subject, stepping.code);
  const isLast = position === rows.length - 1;
  return (
    <>
      <div class="row">
        <button disabled={position === 0} onClick={() => goTo(position - 1)}>
          Back
        </button>
        <button disabled={isLast} onClick={() => goTo(position + 1)}>
          Next
        </button>
        {stepping.code.length > 0 && (
          <>
            <button
              disabled={isLast}
              title="To the next line of this call"
              onClick={() => choose(nextLine((it) => it <= (code?.depth ?? Infinity)))}
            >
              Over
            </button>
            <button
              disabled={isLast}
              title="To the next line after this call"
              onClick={() => choose(nextLine((it) => it < (code?.depth ?? 0)))}
            >
              Out
            </button>
          </>
        )}
        <input
          type="range"
          class="run-slider"
          aria-label="Step"
          min={1}
          max={rows.length}
          value={position + 1}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber - 1)}
        />
        <span class="faint">
          {position + 1} of {rows.length}
        </span>
      </div>
      <div class="row">
        <code class="traced">{subject.label}</code>
        {stepping.code.length > 0 && (
          <label>
            <input
              type="checkbox"
              checked={showsObjects.value}
              onChange={() => (showsObjects.value = !showsObjects.value)}
            />{" "}
            Objects
          </label>
        )}
        <label>
          <input type="checkbox" checked={showsAll} onChange={() => (showsAll.value = !showsAll.value)} /> Library's too
        </label>
      </div>
      {isOld && <div class="row faint">This ran before your edit. Type the command again to see the new code run.</div>}
      {opening?.at === "line" && !isOld && (
        <Times rows={rowsOnLine(all, opening.file, opening.line)} line={opening.line} current={row} onChoose={choose} />
      )}
      {showsObjects.value && stepping.code.length > 0 ? (
        <ObjectDiagram subject={subject} step={latestCodeNumber(all, row)} />
      ) : (
        <Diagram rows={rows} current={position} onChoose={goTo} />
      )}
      {stepping.code.length > 0 && <Watch subject={subject} step={row.codeNumber ?? latestCodeNumber(all, row)} />}
      <div class="page moment" tabIndex={0} role="group" aria-label="This step">
        {stepping.is_trace_cut && (
          <p class="faint">This command sent too many messages to draw, so these are its first.</p>
        )}
        {stepping.is_code_cut && <p class="faint">It ran too many lines to record, so these are its first.</p>}
        {!showsAll.value && <Unfold all={all} row={row} opened={opened} />}
        {"code" in row ? <CodeDetail step={row.code} code={stepping.code} /> : <StepDetail row={row} />}
      </div>
    </>
  );
}

/** Of the steps of code up to a row, the last to begin. */
function latestCodeNumber(all: Row[], row: Row): number {
  return all.reduce((most, it) => (it.index <= row.index ? Math.max(most, it.codeNumber ?? 0) : most), 0);
}

function Unfold({ all, row, opened }: { all: Row[]; row: Row; opened: { value: ReadonlySet<number> } }) {
  if ("code" in row || !isShown(row.exchange, opened.value)) return null;
  const { index } = row.exchange;
  const hidden = all.filter(
    ({ step, exchange }) =>
      step.step === "sent" && exchange?.parent?.index === index && !isShown(exchange, opened.value),
  );
  if (hidden.length === 0) return null;
  return (
    <button onClick={() => (opened.value = new Set(opened.value).add(index))}>Unfold {hidden.length} inside</button>
  );
}

/** The times that one line ran. */
function Times({
  rows,
  line,
  current,
  onChoose,
}: {
  rows: Row[];
  line: number;
  current: Row;
  onChoose: (row: Row) => void;
}) {
  return (
    <div class="row times" role="group" aria-label="Times that the line ran">
      <span aria-live="polite">
        Line {line} {rows.length === 0 ? "did not run in this command." : `ran ${counted(rows.length, "time")}:`}
      </span>
      {rows.slice(0, MOST_TIMES_LISTED).map((it, number) => (
        <button aria-pressed={it === current} onClick={() => onChoose(it)}>
          {number + 1}
        </button>
      ))}
    </div>
  );
}
