// Each author's code in the world: what it has used, and what went wrong.

import type { Guest } from "../engine/protocol";
import { timeOfDay } from "../parts/date";
import { counted, shareUsed } from "../parts/wording";
import type { LoggedError, Overview } from "../served/protocol";
import { act } from "./state";

const MOST_ERRORS_EACH = 3;

export function Guests({ overview: { guests, errors } }: { overview: Overview }) {
  const others = errors.filter((error) => !guests.some((it) => it.name === error.guest));
  return (
    <section aria-label="Guests">
      <div class="row">
        <h2>Guests</h2>
        {guests.length === 0 && <span class="faint">Nobody has sent any files yet.</span>}
      </div>
      <ul>
        {guests.map((guest) => (
          <Entry key={guest.name} guest={guest} errors={errors.filter((it) => it.guest === guest.name)} />
        ))}
        {others.length > 0 && (
          <li>
            <b>Other errors</b>
            {others.map(drawError)}
          </li>
        )}
      </ul>
    </section>
  );
}

function Entry({ guest, errors }: { guest: Guest; errors: LoggedError[] }) {
  const { name, places, objects, share, skipped_turns, dropped_lines, left_out } = guest;
  const holdings = [
    counted(places.length, "place"),
    counted(objects.length, "object"),
    skipped_turns && `${counted(skipped_turns, "turn")} missed`,
    dropped_lines && `${counted(dropped_lines, "line")} dropped`,
  ];
  return (
    <li>
      <div class="row">
        <span class="grows">
          <b>{name}</b>{" "}
          <small class="faint">
            {left_out ? `left out: ${left_out.message}` : holdings.filter(Boolean).join(", ")}
          </small>
        </span>
        <button aria-label={`Dismiss ${name}`} onClick={() => void act({ request: "dismiss", name })}>
          Dismiss
        </button>
      </div>
      <small class="faint">{share.map(shareUsed).join(" · ")}</small>
      {errors.slice(0, MOST_ERRORS_EACH).map(drawError)}
    </li>
  );
}

function drawError({ at, message, report, times }: LoggedError) {
  return (
    <details key={report}>
      <summary>
        {message}{" "}
        <small class="faint">
          {timeOfDay(at * 1000)}
          {times > 1 && `, ${counted(times, "time")}`}
        </small>
      </summary>
      <pre>{report}</pre>
    </details>
  );
}
