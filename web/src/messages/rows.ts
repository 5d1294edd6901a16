// Turns a command's trace into the rows of a sequence diagram, with the library's inner messages folded away.

import type { MethodSource, Sent, Slot, Step } from "../engine/protocol";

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

export interface Row {
  index: number;
  step: Step;
  /** The message that the step begins, ends or is part of. */
  exchange: Exchange;
  /** The slots of the step's object, when it was last seen. */
  before?: Slot[];
}

export function rowsOf(trace: Step[], sources: MethodSource[]): Row[] {
  const rows: Row[] = [];
  const lastSeen = new Map<number, Slot[]>();
  let open: Exchange | undefined;
  for (const [index, step] of trace.entries()) {
    if (step.step === "sent") {
      const source = step.source === null ? undefined : sources[step.source];
      open = { index, sent: step.sent, source, parent: open, isLibrary: step.is_library, holdsOwn: !step.is_library };
    }
    if (!open) continue;
    const { id } = step.step === "changed" ? step.object : open.sent.receiver;
    rows.push({ index, step, exchange: open, before: lastSeen.get(id) });
    if (step.step !== "said") lastSeen.set(id, step.slots);
    if (step.step === "answered") open = open.parent;
  }
  for (const { step, exchange } of rows.toReversed()) {
    if (step.step !== "sent" || !exchange.parent) continue;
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
    ({ step, exchange }) => step.step === "said" || step.step === "changed" || isShown(exchange, opened),
  );
}

export function callText({ is_super, message, args }: Sent): string {
  return `${is_super ? "super." : ""}${message}(${args.join(", ")})`;
}
