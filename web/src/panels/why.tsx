// Why a slot has its value, or an object its place.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ReplyOf } from "../engine/engine";
import { ask, journal } from "../work/commands";
import { log, survey } from "../work/state";
import { canStep, stepThrough, subjectOf } from "../work/stepping";
import { Link, SourceLink } from "./links";

/** With no slot, it asks about the place. The answer is dropped when the world changes. */
export function Why({ id, slot }: { id: number; slot: string | null }) {
  const answer = useSignal<ReplyOf<"why"> | undefined>(undefined);
  useEffect(() => void (answer.value = undefined), [survey.value?.done]);
  const toggle = async () => {
    answer.value = answer.value ? undefined : await ask({ call: "why", id, slot }, "why").catch(() => undefined);
  };
  return (
    <>
      {" "}
      <button
        class="link why"
        aria-label={`Why: ${slot ?? "location"}`}
        aria-expanded={!!answer.value}
        onClick={() => void toggle()}
      >
        why?
      </button>
      {answer.value && <Answer {...answer.value} />}
    </>
  );
}

function Answer({ text, span, steps_ago, step }: ReplyOf<"why">) {
  const moment = steps_ago === null ? undefined : (survey.value?.done ?? 0) - steps_ago;
  const entry = log.value.find((it) => it.moment === moment && !it.isUndone && canStep(it, journal.value));
  const open = () =>
    stepThrough(subjectOf(entry, journal.value), step === null ? undefined : { at: "code", number: step });
  return (
    <span class="reason" role="status">
      <samp>{text}</samp>
      <span class="row">
        {moment !== undefined && entry && <Link onClick={open}>Open that {step === null ? "command" : "step"}</Link>}
        {span && span.file !== "prompt" && <SourceLink span={span} />}
      </span>
    </span>
  );
}
