// The user's bot against the built-in ones, with a replay of each game.

import { useSignal } from "@preact/signals";
import type { Replay } from "../engine/protocol";
import type { PictureSetting } from "../picture/hand";
import { PictureView } from "../picture/picture_view";
import { matchState, playMatch, stopMatch } from "../work/match";
import { haveChanged } from "../work/project";
import { openPath, scripts } from "../work/state";
import { ProblemReport } from "./links";
import { OutOfDate } from "./out_of_date";
import "./match.css";

const ONLY_TO_WATCH: PictureSetting = {};

export function Match() {
  const chosen = useSignal<string | undefined>(undefined);
  const file = [chosen.value, openPath.value, scripts.value[0]].find((it) => it && scripts.value.includes(it));
  const now = matchState.value;
  const isPlaying = now?.kind === "playing";
  return (
    <>
      <div class="row">
        <select aria-label="Your player's file" value={file} onChange={(it) => (chosen.value = it.currentTarget.value)}>
          {scripts.value.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
        <button class="primary" disabled={!file} onClick={isPlaying ? stopMatch : () => file && void playMatch(file)}>
          {isPlaying ? "Stop the match" : "Play the built-in players"}
        </button>
        {isPlaying && <progress aria-label="Played" value={now.share} style={{ flex: 1 }} />}
      </div>
      <div class="page match" tabIndex={0} role="group" aria-label="Games">
        {now && "sources" in now && haveChanged(now.sources) && <OutOfDate />}
        {now?.kind === "played" && <Games games={now.games} />}
        {now?.kind === "refused" && <ProblemReport problem={now.problem} />}
        {now?.kind === "failed" && <pre>{now.reason}</pre>}
        {!now && <p class="faint">Plays the player in your file twice against each one that comes with its game.</p>}
      </div>
    </>
  );
}

function Games({ games }: { games: Replay[] }) {
  const own = games[0]?.names[0];
  const decided = games.filter((it) => it.winner !== null);
  const won = decided.filter((it) => it.names[it.winner ?? 0] === own).length;
  return (
    <>
      <p role="status">
        {own} won {won}, drew {games.length - decided.length} and lost {decided.length - won}.
      </p>
      {games.map((it) => (
        <Game replay={it} />
      ))}
    </>
  );
}

function Game({ replay: { names, result, frames, opening } }: { replay: Replay }) {
  const isOpen = useSignal(false);
  const step = useSignal(opening);
  const last = frames.length - 1;
  const frame = isOpen.value ? frames[step.value] : undefined;
  return (
    <details onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>
        {names[0]} against {names[1]}. {result}
      </summary>
      {frame && (
        <>
          <p class="row">
            <button onClick={() => (step.value = Math.max(0, step.value - 1))}>Back</button>
            <input
              type="range"
              aria-label="Step"
              max={last}
              value={step.value}
              onInput={(event) => (step.value = event.currentTarget.valueAsNumber)}
            />
            <button onClick={() => (step.value = Math.min(last, step.value + 1))}>Next</button>
            <span class="faint">
              {step.value} of {last}
            </span>
          </p>
          <PictureView picture={frame.picture} setting={ONLY_TO_WATCH} />
          {frame.printed.map((lines, seat) => lines.length > 0 && <Printed name={names[seat]} lines={lines} />)}
        </>
      )}
    </details>
  );
}

function Printed({ name, lines }: { name: string | undefined; lines: string[] }) {
  return (
    <>
      <h3>{name} printed</h3>
      <pre>{lines.join("\n")}</pre>
    </>
  );
}
