// The player's page: a name to claim, and then the same book as a published game.

import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Picture, PicturePart, Problem } from "../engine/protocol";
import { ChoiceButtons } from "../parts/choice_buttons";
import { Menu } from "../parts/menu";
import { Sheet } from "../parts/sheet";
import type { PictureSetting } from "../picture/hand";
import { PictureView } from "../picture/picture_view";
import { ActionButtons } from "../player/action_buttons";
import { useFocusRescue } from "../player/keyboard";
import { Field, JoinForm } from "../served/join_form";
import { linkWith } from "../served/links";
import { SeatLog } from "../served/seat_log";
import { ConnectionNote, SeatPrompt } from "../served/seat_prompt";
import { ShownLink } from "../served/shown_link";
import { connection, seat, secrets } from "./state";
import { TalkButtons } from "./talk_buttons";
import "../player/page.css";
import "../player/stage.css";
import "./page.css";

const SETTING: PictureSetting = { onLine: seat.play };

/** A board and its rack need most of a phone, so the taps make way until they are asked for. */
const hasTapsBesidePicture = signal(false);

export function Page() {
  return connection.welcome.value ? <Book /> : <Door />;
}

function Door() {
  // The link's code may be what was refused.
  const asksForCode = !secrets.code || connection.trouble.value !== undefined;
  return (
    <main class="door">
      <h1>Join the world</h1>
      <p class="faint">Everyone in it will know you by your name.</p>
      <JoinForm connection={connection} onJoin={({ name, code = secrets.code }) => connection.join({ name, code })}>
        <Field label="Your name" name="name" />
        {asksForCode && <Field label="Join code" name="code" initial={secrets.code} />}
      </JoinForm>
    </main>
  );
}

function Book() {
  useFocusRescue();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // On a phone it would raise the keyboard over the story.
    if (matchMedia("(pointer: fine)").matches) field.current?.focus();
  }, []);
  const { picture, tappable, question, choices = [] } = seat.scene.value ?? {};
  return (
    <main class="book served">
      <StatusLine />
      {picture && <Stage picture={picture} />}
      <SeatLog seat={seat} Report={Report} />
      <div class="desk">
        <ConnectionNote connection={connection} />
        {tappable === null && !question && <Away />}
        <ChoiceButtons choices={choices} onPick={seat.play} />
        {(!picture || hasTapsBesidePicture.value) && <ActionButtons tappable={tappable} onLine={seat.play} />}
        <TalkButtons field={field} />
        <div class="prompt">
          <SeatPrompt seat={seat} kind="line" placeholder="What now?" field={field} />
        </div>
      </div>
    </main>
  );
}

function hasButtons(parts: PicturePart[]): boolean {
  return parts.some((it) => it.part === "button" || (it.part === "row" && hasButtons(it.parts)));
}

/** A game that one is playing has buttons of its own, and is left by resigning. */
function Stage({ picture }: { picture: Picture }) {
  return (
    <section class="stage" aria-label="Picture">
      <PictureView picture={picture} setting={SETTING} />
      <div class="row ways-out">
        <button onClick={() => (hasTapsBesidePicture.value = !hasTapsBesidePicture.value)}>
          {hasTapsBesidePicture.value ? "Hide" : "Show"} exits and things
        </button>
        {!hasButtons(picture.parts) && <button onClick={() => seat.play("stop watching")}>Close</button>}
      </div>
    </section>
  );
}

function Away() {
  return (
    <p class="row">
      You are away. <button onClick={() => seat.play("look")}>Come back</button>
    </p>
  );
}

function Report({ problem }: { problem: Problem }) {
  return (
    <details class="remark">
      <summary>{problem.message}</summary>
      <pre>{problem.report}</pre>
    </details>
  );
}

function StatusLine() {
  const showsLink = useSignal(false);
  const { name, token = "" } = connection.welcome.value ?? {};
  const { place, score = null } = seat.scene.value?.tappable?.status ?? {};
  const forget = () => {
    if (confirm(`To be ${name} again you will need your own link, or a new one from the host. Go on?`))
      connection.forget();
  };
  return (
    <nav class="status" aria-label="Status">
      <h1 class="unseen">{connection.welcome.value?.title}</h1>
      <strong>{place}</strong>
      <span class="score">
        {name}
        {score ? `, score ${score}` : ""}
      </span>
      <a href="workbench" target="_blank">
        Workbench
      </a>
      <Menu label="Menu">
        <button onClick={() => seat.play("help")}>Help</button>
        <button onClick={() => (showsLink.value = true)}>
          Use another device <small>A link that brings you back as {name}.</small>
        </button>
        <button onClick={forget}>
          Forget me on this device <small>For a computer that others use.</small>
        </button>
      </Menu>
      {showsLink.value && (
        <Sheet title="Your own link" onClose={() => (showsLink.value = false)}>
          <p>Open it on the other device. Keep it to yourself: whoever has it is {name}.</p>
          <ShownLink link={linkWith(connection.server, "token", token)} />
        </Sheet>
      )}
    </nav>
  );
}
