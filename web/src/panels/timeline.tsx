// Every command that changed the world, to go back and forth through.

import { useLayoutEffect, useRef } from "preact/hooks";
import { act } from "../work/commands";
import { survey } from "../work/state";
import "./timeline.css";

/** The list shows this many on each side of the present. The slider reaches the rest. */
const REACH = 100;

export function Timeline() {
  const { timeline = [], done = 0 } = survey.value ?? {};
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }), [done]);
  const travel = (to: number) => void act({ action: "travel", to });
  const first = Math.max(0, done - REACH);
  const moments = ["The start", ...timeline].slice(first, done + REACH);
  return (
    <>
      <div class="row timeline">
        <button disabled={done === 0} onClick={() => travel(done - 1)}>
          Back
        </button>
        <input
          type="range"
          aria-label="Commands done"
          min={0}
          max={timeline.length}
          value={done}
          onChange={(event) => travel(event.currentTarget.valueAsNumber)}
        />
        <button disabled={done === timeline.length} onClick={() => travel(done + 1)}>
          Forward
        </button>
      </div>
      <div class="page timeline">
        <ol ref={list} start={first}>
          {moments.map((label, index) => {
            const moment = first + index;
            return (
              <li key={moment} class={moment > done ? "undone" : ""}>
                <button aria-current={moment === done ? "step" : undefined} onClick={() => travel(moment)}>
                  {moment === 0 ? label : <code>{label}</code>}
                </button>
              </li>
            );
          })}
        </ol>
        <p class="faint">
          {done < timeline.length
            ? "A new command here replaces those below."
            : "Each command that changes the world is listed here. Choose one to go back to it."}
        </p>
      </div>
    </>
  );
}
