// Turns a command's trace into the rows of a sequence diagram, with the library's inner messages folded away.

import type { CodeStep, MethodSource, Sent, Slot, Step, Stepping } from "../engine/protocol";

/** One message, from being sent to being answered. */
export interface Exchange {
  /** Of its first step. */
  index: number;
  sent: Sent;
  source?: MethodSource;
  parent?: Exchange;
  isLibrary: boolean;
  /** Whether the user's own code runs in it, at any depth. */
  holdsOwn: boolean;
}

interface RowBase {
  index: number;
  /** The step of the user's own code that it is, or is part of. */
  codeNumber?: number;
}

export interface MessageRow extends RowBase {
  step: Exclude<Step, { step: "code" }>;
  /** The message that the step begins, ends or is part of. */
  exchange: Exchange;
  /** The slots of the step's object, when it was last seen. */
  before?: Slot[];
}

export interface CodeRow extends RowBase {
  step: { step: "code" };
  code: CodeStep;
  /** Nothing for code that no message led to. */
  exchange?: Exchange;
}

export type Row = MessageRow | CodeRow;

export function rowsOf({ trace, sources, code }: Stepping): Row[] {
  const rows: Row[] = [];
  const lastSeen = new Map<number, Slot[]>();
  let open: Exchange | undefined;
  let codeNumber: number | undefined;
  for (const [index, step] of trace.entries()) {
    if (step.step === "code") {
      const codeStep = code[step.number];
      const latest = rows.at(-1);
      codeNumber = step.number;
      // A method's start and its answer have their rows already, as a message's arrows.
      const isArrow = codeStep?.is_in_method && open?.isLibrary === false && ["call", "answer"].includes(codeStep.kind);
      if (codeStep && !isArrow) rows.push({ index, step, code: codeStep, exchange: open, codeNumber });
      else if (latest?.step.step === "sent" && codeStep?.kind === "call") latest.codeNumber = codeNumber;
      continue;
    }
    if (step.step === "sent") {
      const source = step.source === null ? undefined : sources[step.source];
      open = { index, sent: step.sent, source, parent: open, isLibrary: step.is_library, holdsOwn: !step.is_library };
    }
    if (!open) continue;
    const { id } = step.step === "changed" ? step.object : open.sent.receiver;
    rows.push({ index, step, exchange: open, before: lastSeen.get(id), codeNumber });
    if (step.step !== "said") lastSeen.set(id, step.slots);
    if (step.step !== "answered") continue;
    if (!open.isLibrary && codeNumber !== undefined) codeNumber = code[codeNumber]?.caller ?? undefined;
    open = open.parent;
  }
  for (const { step, exchange } of rows.toReversed()) {
    if (step.step !== "sent" || !exchange?.parent) continue;
    exchange.parent.holdsOwn ||= exchange.holdsOwn;
  }
  return rows;
}

/** `opened` holds the indexes of the messages that the user has unfolded. */
export function isShown(exchange: Exchange, opened: ReadonlySet<number>): boolean {
  const { parent, holdsOwn, sent } = exchange;
  if (!parent || holdsOwn || !parent.isLibrary) return true;
  return (sent.is_super || opened.has(parent.index)) && isShown(parent, opened);
}

/** What is said or changed inside a folded message still shows, since that is what the message did. */
export function fold(rows: Row[], opened: ReadonlySet<number>): Row[] {
  return rows.filter(
    ({ step, exchange }) => !exchange || ["said", "changed", "code"].includes(step.step) || isShown(exchange, opened),
  );
}

export function callText({ is_super, message, args }: Sent): string {
  return `${is_super ? "super." : ""}${message}(${args.join(", ")})`;
}

/** Each row in which a line of the user's code runs. */
export function rowsOnLine(rows: Row[], file: string, line: number): Row[] {
  return rows.filter(
    (it) => "code" in it && it.code.kind === "line" && it.code.span.file === file && it.code.span.line === line,
  );
}

/** The row of the error; or with none, of the last thing that the user's code did. */
export function failingRow(rows: Row[], { failing }: Stepping, message: string | undefined): Row | undefined {
  const codeRows = rows.filter((it) => "code" in it);
  const failures = codeRows.filter((it) => it.code.kind === "failure");
  return (
    failures.findLast((it) => message !== undefined && it.code.outcome.endsWith(message)) ??
    failures.find((it) => it.codeNumber === failing) ??
    codeRows.findLast((it) => it.code.span.file !== "prompt") ??
    rows.at(-1)
  );
}
