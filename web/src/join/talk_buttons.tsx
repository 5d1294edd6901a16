// The lines that involve other people, for those who have no keyboard to hand.

import type { RefObject } from "preact";
import { Menu } from "../parts/menu";
import { seat } from "./state";
import "./talk_buttons.css";

const GAMES = { omok: "Omok", scrabble: "Scrabble", rps: "Rock, Paper, Scissors" };
const SPEECH_VERB = /^(say|whisper|emote|challenge)\b\s*/;

export function TalkButtons({ field }: { field: RefObject<HTMLInputElement | null> }) {
  /** Puts words around what is already typed, and leaves the cursor after that. */
  const begin = (verb: string, ending = "") => {
    const start = `${verb} ${seat.draft.value.replace(SPEECH_VERB, "").replace(/ to (omok|scrabble|rps)$/, "")}`;
    seat.draft.value = start + ending;
    if (!field.current) return;
    // A phone raises its keyboard only during the tap itself, which is before the next drawing.
    field.current.value = seat.draft.value;
    field.current.closest(".desk")?.querySelector<HTMLElement>(":popover-open")?.hidePopover();
    field.current.focus();
    field.current.setSelectionRange(start.length, start.length);
  };
  return (
    <div class="talk" role="group" aria-label="With others">
      <button onClick={() => begin("say")}>Say</button>
      <button onClick={() => begin("whisper")}>Whisper</button>
      <button onClick={() => begin("emote")}>Emote</button>
      <button onClick={() => seat.play("who")}>Who</button>
      <button onClick={() => seat.play("home")}>Home</button>
      <Menu label="Games">
        {Object.entries(GAMES).map(([word, name]) => (
          <button onClick={() => begin("challenge", ` to ${word}`)}>
            Challenge to {name} <small>Then type their name.</small>
          </button>
        ))}
        <hr />
        <button onClick={() => seat.play("watch")}>Watch</button>
        <button onClick={() => seat.play("stop watching")}>Stop watching</button>
        <button onClick={() => seat.play("resign")}>Resign</button>
      </Menu>
    </div>
  );
}
