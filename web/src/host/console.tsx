// The host's own voice: announcements, and a prompt with the host's rights.

import { useSignal } from "@preact/signals";
import type { Problem } from "../engine/protocol";
import { SeatLog } from "../served/seat_log";
import { SeatPrompt } from "../served/seat_prompt";
import { act, seat } from "./state";
import "./console.css";

export function Console() {
  const text = useSignal("");
  const announce = async (event: Event) => {
    event.preventDefault();
    if (await act({ request: "announce", text: text.value })) text.value = "";
  };
  return (
    <section class="console" aria-label="Console">
      <h2>Console</h2>
      <form class="row" onSubmit={(event) => void announce(event)}>
        <input
          type="text"
          aria-label="Announcement"
          placeholder="A word to everyone"
          required
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <button>Announce</button>
      </form>
      <SeatLog seat={seat} Report={Report} />
      <SeatPrompt seat={seat} kind="script" placeholder="ask, or Rhai, with the host’s rights" />
    </section>
  );
}

function Report({ problem }: { problem: Problem }) {
  return <pre>{problem.report}</pre>;
}
