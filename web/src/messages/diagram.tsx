// Who asked whom. Only the rows in view are drawn, so a long trace costs no more than a short one.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { CodeStep, Mention } from "../engine/protocol";
import { px } from "../parts/px";
import { callText, type Row } from "./rows";
import "./diagram.css";

const COLUMN = 124;
const MARGIN = 44;
const ROW = 30;
const ROWS_DRAWN = 70;
const LONGEST_LABEL = 52;

interface Props {
  rows: Row[];
  current: number;
  onChoose: (position: number) => void;
}

export function Diagram({ rows, current, onChoose }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const firstInView = useSignal(0);
  const cast = useMemo(() => castOf(rows), [rows]);
  const x = (object: Mention | null | undefined) => MARGIN + COLUMN * (cast.get(object?.id)?.column ?? 0);
  useLayoutEffect(() => {
    const view = frame.current;
    const row = rows[current];
    if (!view || !row) return;
    const top = Math.min(current * ROW, Math.max(view.scrollTop, (current + 3) * ROW - view.clientHeight));
    const ends = [row.exchange?.parent?.sent.receiver, row.exchange?.sent.receiver].map(x);
    const start = Math.min(...ends) - MARGIN;
    view.scrollTo({
      top,
      left: Math.min(start, Math.max(view.scrollLeft, Math.max(...ends) + 2 * COLUMN - view.clientWidth)),
    });
  }, [current, rows]);

  const draw = (row: Row) => {
    if ("code" in row) return <Code at={x(row.exchange?.sent.receiver)} code={row.code} />;
    const { step, exchange } = row;
    const asker = x(exchange.parent?.sent.receiver);
    const asked = x(exchange.sent.receiver);
    switch (step.step) {
      case "sent":
        return <Arrow from={asker} to={asked} label={callText(step.sent)} aside={step.sent.tried.at(-1)} />;
      case "answered":
        return <Arrow from={asked} to={asker} label={step.value ?? "failed"} />;
      case "changed":
        return (
          <Mark
            at={x(step.object)}
            label={`${step.slot} = ${step.slots.find((it) => it.name === step.slot)?.value ?? ""}`}
          />
        );
      case "said":
        return <Mark at={asked} label={`“${step.text}”`} />;
    }
  };

  const first = Math.max(0, firstInView.value - 10);
  const width = MARGIN + COLUMN * (cast.size + 4);
  const height = (rows.length + 0.5) * ROW;
  const onKeyDown = (event: KeyboardEvent) => {
    const to = { ArrowDown: current + 1, ArrowUp: current - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    onChoose(to);
  };
  return (
    <div
      class="diagram"
      ref={frame}
      tabIndex={0}
      role="group"
      aria-label="Sequence diagram. Up and Down step through it."
      onKeyDown={onKeyDown}
      onScroll={(event) => (firstInView.value = Math.floor(event.currentTarget.scrollTop / ROW))}
    >
      <div class="cast" style={{ width: px(width) }}>
        {[...cast.values()].map(({ name, column }) => (
          <span title={name} style={{ left: px(MARGIN + column * COLUMN), maxWidth: px(COLUMN - 6) }}>
            {name}
          </span>
        ))}
      </div>
      <svg width={width} height={height} aria-hidden="true">
        {[...cast.values()].map(({ column }) => (
          <path class="life" d={`M${MARGIN + column * COLUMN} 0v${height}`} />
        ))}
        {rows.slice(first, first + ROWS_DRAWN).map((row, offset) => (
          <g
            key={row.index}
            class={`${row.step.step} ${first + offset === current ? "current" : ""}`}
            transform={`translate(0 ${(first + offset) * ROW})`}
            onClick={() => onChoose(first + offset)}
          >
            <rect width="100%" height={ROW} />
            {draw(row)}
          </g>
        ))}
      </svg>
    </div>
  );
}

/** By id, in order of appearance. The prompt has none. */
function castOf(rows: Row[]): Map<number | undefined, { name: string; column: number }> {
  const cast = new Map<number | undefined, { name: string; column: number }>([
    [undefined, { name: "prompt", column: 0 }],
  ]);
  for (const row of rows) {
    if ("code" in row) continue;
    const { step, exchange } = row;
    const { id, name } = step.step === "changed" ? step.object : exchange.sent.receiver;
    if (!cast.has(id)) cast.set(id, { name, column: cast.size });
  }
  return cast;
}

function short(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
}

function Arrow({ from, to, label, aside }: { from: number; to: number; label: string; aside?: string }) {
  const isToSelf = from === to;
  const back = to > from ? -7 : 7;
  return (
    <>
      <path class="shaft" d={isToSelf ? `M${from} 9h16v13h-16` : `M${from} 22H${to}`} />
      <path d={`M${to + back} 18l${-back} 4 ${back} 4`} />
      <text x={Math.min(from, to) + (isToSelf ? 22 : 10)} y={isToSelf ? 19 : 15}>
        {short(label)}
        {aside && <tspan dx="8">in {aside}</tspan>}
      </text>
    </>
  );
}

function Mark({ at, label }: { at: number; label: string }) {
  return (
    <>
      <circle cx={at} cy={15} r={3.5} />
      <text x={at + 10} y={19}>
        {short(label)}
      </text>
    </>
  );
}

function Code({ at, code: { kind, text, outcome } }: { at: number; code: CodeStep }) {
  return (
    <text class={kind} x={at + 10} y={19}>
      {short(kind === "line" ? text : outcome)}
      {kind === "line" && <tspan dx="10">{short(outcome)}</tspan>}
    </text>
  );
}
