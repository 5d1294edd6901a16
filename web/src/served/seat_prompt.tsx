// The line that a seat types on, and a quiet word when the connection is down.

import type { Ref } from "preact";
import { useInputHistory } from "../parts/input_history";
import { isEnter } from "../player/keyboard";
import type { Connection } from "./connection";
import type { LineKind, Seat } from "./seat";

interface Props {
  seat: Seat;
  kind: LineKind;
  label?: string;
  placeholder: string;
  field?: Ref<HTMLInputElement>;
}

export function SeatPrompt({ seat, kind, label = "Prompt", placeholder, field }: Props) {
  const { draft } = seat;
  const recall = useInputHistory(seat.history.value);
  const browse = (event: KeyboardEvent) => {
    const step = event.key === "ArrowUp" ? -1 : event.key === "ArrowDown" ? 1 : undefined;
    if (!step) return;
    event.preventDefault();
    draft.value = recall(step, draft.value) ?? draft.value;
  };
  const question = kind === "line" && seat.scene.value?.question?.replace(/\s*>?\s*$/, "");
  return (
    <>
      {question && <p role="status">{question}</p>}
      <input
        ref={field}
        type="text"
        aria-label={label}
        placeholder={question ? "Your answer" : placeholder}
        value={draft.value}
        autocapitalize="none"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="send"
        onInput={(event) => (draft.value = event.currentTarget.value)}
        onKeyDown={(event) => (isEnter(event) ? void seat.submit(kind) : browse(event))}
      />
    </>
  );
}

export function ConnectionNote({ connection }: { connection: Connection }) {
  if (connection.state.value !== "down") return null;
  return (
    <p class="faint" role="status">
      <small>{connection.trouble.value ?? "The connection is down."} Trying again…</small>
    </p>
  );
}
