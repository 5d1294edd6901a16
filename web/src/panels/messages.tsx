// A command's messages, to step through.

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Diagram } from "../messages/diagram";
import { StepDetail } from "../messages/step_detail";
import { fold, isShown, rowsOf } from "../messages/rows";
import { journal } from "../work/commands";
import { log, tracedId } from "../work/state";
import type { Entry } from "../work/log_entry";
import { hasTrace, traceOf, type Trace } from "../work/traces";
import "./messages.css";

export function Messages() {
  const found = useSignal<{ entry: Entry; trace: Trace } | undefined>(undefined);
  const traced = log.value.filter((it) => hasTrace(it, journal.value));
  const entry = traced.find((it) => it.id === tracedId.value) ?? traced.at(-1);
  useEffect(() => {
    let isWanted = true;
    const take = (trace?: Trace) => isWanted && (found.value = entry && trace && { entry, trace });
    if (entry) traceOf(entry, journal.value).then(take, () => take());
    else take();
    return () => (isWanted = false);
  }, [entry]);
  if (found.value) return <Stepper key={found.value.entry.id} {...found.value} />;
  return <p class="page faint">{entry ? "Finding its messages." : "Send a message, and this shows who asked whom."}</p>;
}

function Stepper({ entry, trace }: { entry: Entry; trace: Trace }) {
  const all = useMemo(() => rowsOf(trace.trace, trace.sources), [trace]);
  const opened = useSignal<ReadonlySet<number>>(new Set());
  const showsAll = useSignal(false);
  const chosen = useSignal(0);
  const rows = useMemo(() => (showsAll.value ? all : fold(all, opened.value)), [all, opened.value, showsAll.value]);
  const position = Math.max(
    0,
    rows.findLastIndex((it) => it.index <= chosen.value),
  );
  const goTo = (to: number) => (chosen.value = rows[to]?.index ?? chosen.value);
  const row = rows[position];
  if (!row) return null;
  const { index } = row.exchange;
  const hidden = all.filter(
    (it) => it.step.step === "sent" && it.exchange.parent?.index === index && !isShown(it.exchange, opened.value),
  );
  const canUnfold = !showsAll.value && hidden.length > 0 && isShown(row.exchange, opened.value);
  return (
    <>
      <div class="row">
        <button disabled={position === 0} onClick={() => goTo(position - 1)}>
          Back
        </button>
        <button disabled={position === rows.length - 1} onClick={() => goTo(position + 1)}>
          Next
        </button>
        <span class="faint">
          {position + 1} of {rows.length}
        </span>
        <code class="traced">{entry.input}</code>
        <label>
          <input type="checkbox" checked={showsAll} onChange={() => (showsAll.value = !showsAll.value)} /> Library's too
        </label>
      </div>
      <Diagram rows={rows} current={position} onChoose={goTo} />
      <div class="page moment" tabIndex={0} role="group" aria-label="This step">
        {trace.is_trace_cut && (
          <p class="faint">This command sent too many messages to draw, so these are its first.</p>
        )}
        {canUnfold && (
          <button onClick={() => (opened.value = new Set(opened.value).add(index))}>
            Unfold {hidden.length} inside
          </button>
        )}
        <StepDetail row={row} />
      </div>
    </>
  );
}
