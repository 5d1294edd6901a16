// What has been said, and whose typing or code made each line.

import { useSignal } from "@preact/signals";
import { timeOfDay } from "../parts/date";
import type { MemberView, SaidLine } from "../served/protocol";
import { connection, usePolling } from "./state";

const PAUSE_MS = 1500;

export function Said({ members }: { members: MemberView[] }) {
  const lines = useSignal<SaidLine[]>([]);
  const name = useSignal("");
  /** With none, the latest lines are shown. */
  const before = useSignal<number | undefined>(undefined);
  const fetchLines = async () => {
    lines.value = (
      await connection.ask({ request: "said", name: name.value || undefined, before: before.value })
    ).value;
  };
  usePolling(fetchLines, PAUSE_MS, [name.value, before.value]);
  const choose = (chosen: string) => {
    name.value = chosen;
    before.value = undefined;
  };
  return (
    <section aria-label="Said">
      <div class="row">
        <h2>Said</h2>
        <select aria-label="Whose lines" value={name.value} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">Everyone</option>
          {members.map((it) => (
            <option key={it.name} value={it.name}>
              {it.name}
            </option>
          ))}
        </select>
        {before.value !== undefined && <button onClick={() => (before.value = undefined)}>Latest lines</button>}
        <button disabled={lines.value.length === 0} onClick={() => (before.value = lines.value.at(-1)?.number)}>
          Older lines
        </button>
      </div>
      {lines.value.length === 0 && (
        <p class="faint">{before.value === undefined ? "Nothing yet." : "Nothing older."}</p>
      )}
      <ul key={before.value} tabIndex={0} aria-label="Lines, newest first">
        {lines.value.map((line) => (
          <li key={line.number}>
            <div>{line.text}</div>
            <small class="faint">{origin(line)}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

function origin({ at, place, typist, guest }: SaidLine): string {
  const parts = [
    guest && `by ${guest}’s code`,
    typist && `${guest ? "set off" : "typed"} by ${typist}`,
    place && `at ${place}`,
    timeOfDay(at * 1000),
  ];
  return parts.filter(Boolean).join(", ");
}
