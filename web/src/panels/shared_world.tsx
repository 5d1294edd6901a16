// The Class panel: the world that a server shares, and the user's own code in it.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { ChoiceButtons } from "../parts/choice_buttons";
import { dateAndTime } from "../parts/date";
import { counted, someOf } from "../parts/wording";
import { Field, JoinForm } from "../served/join_form";
import { linkWith } from "../served/links";
import type { LineKind, Seat } from "../served/seat";
import { SeatLog } from "../served/seat_log";
import { ConnectionNote, SeatPrompt } from "../served/seat_prompt";
import {
  filesToSend,
  goBackTo,
  heldBack,
  hostsWorld,
  isOpenInPrivate,
  isServed,
  isWaiting,
  joinByLink,
  leaveClass,
  openInPrivate,
  ownFiles,
  putInEditor,
  result,
  resumeClass,
  seat,
  sendToClass,
  versions,
  withdraw,
} from "../work/shared_world";
import { ProblemReport } from "./links";
import "./shared_world.css";

export function SharedWorld() {
  useLayoutEffect(resumeClass, []);
  if (!seat.value?.connection.welcome.value) return <Door />;
  return (
    <div class="shared-world">
      <div class="sending">
        <Sending seat={seat.value} />
        <Result />
        <Files />
        <Versions />
      </div>
      <SeatLog seat={seat.value} Report={ProblemReport} />
      <Typing seat={seat.value} />
    </div>
  );
}

function Door() {
  const connection = seat.value?.connection;
  const join = ({ name = "", code = "", link = "" }) =>
    isServed ? connection?.join({ name, code }) : joinByLink(link, name);
  return (
    <div class="page">
      <h2>Join a class</h2>
      <p class="faint">
        When someone runs <code>askworld serve</code>, a whole class shares one world. You try your code here in
        private, and then send it in.
      </p>
      <JoinForm connection={connection} onJoin={join}>
        {isServed ? <Field label="Join code" name="code" /> : <Field label="Join link" name="link" />}
        <Field label="Your name" name="name" isOptional={!isServed} />
      </JoinForm>
      {connection?.state.value === "down" && <LeaveButton />}
    </div>
  );
}

function LeaveButton() {
  const leave = () => {
    if (confirm("To come back under this name you will need your own link, or a new one from the host. Go on?"))
      leaveClass();
  };
  return (
    <button class="link" onClick={leave}>
      Forget me on this device
    </button>
  );
}

function Sending({ seat: { connection, scene } }: { seat: Seat }) {
  const { name, title, token = "" } = connection.welcome.value ?? {};
  const place = scene.value?.tappable?.status.place;
  const isReady = hostsWorld.value !== undefined && !isWaiting.value;
  const canSend = isReady && filesToSend.value.length > 0;
  return (
    <>
      <h2>{title}</h2>
      <p class="faint">
        You are {name}
        {place && `, at ${place}`}.{" "}
        <a
          href={isServed ? connection.server : linkWith(connection.server, "token", token)}
          target="_blank"
          rel="noreferrer"
        >
          Player’s page
        </a>
      </p>
      <div class="row">
        <button class="primary" disabled={!canSend} onClick={() => void sendToClass(false)}>
          Send to class
        </button>
        <button title="Your objects are made anew." disabled={!canSend} onClick={() => void sendToClass(true)}>
          Send afresh
        </button>
        <button
          title="Takes your code out of the class’s world."
          disabled={!isReady || versions.value.length === 0}
          onClick={() => void withdraw()}
        >
          Withdraw
        </button>
        <button
          title="Your own copy of the host’s world, with your files as a guest."
          disabled={!isReady}
          onClick={() => void openInPrivate()}
        >
          Open in private
        </button>
      </div>
      {isReady && !result.value && <Advice />}
    </>
  );
}

function Advice() {
  if (!isOpenInPrivate.value) {
    return (
      <p>
        “Open in private” gives you a copy of this world to try things in
        {ownFiles.value.length === 0 && ", and a character to start from"}.
      </p>
    );
  }
  if (versions.value.length > 0) return null;
  return (
    <p>
      Your character is in the editor, and so far only in your private world. Press “Send to class” for everyone to meet
      it.
    </p>
  );
}

function Result() {
  const { text, problem, version } = result.value ?? {};
  return (
    <div role="status">
      {text && (
        <p>
          {text}{" "}
          {version !== undefined && (
            <button class="link" onClick={() => void putInEditor(version)}>
              Put its files in the editor
            </button>
          )}
        </p>
      )}
      {problem && <ProblemReport problem={problem} />}
    </div>
  );
}

function Files() {
  const toggle = (path: string) => {
    const others = heldBack.value.filter((it) => it !== path);
    heldBack.value = heldBack.value.includes(path) ? others : [...others, path];
  };
  return (
    <details>
      <summary>
        Files to send <span class="faint">{someOf(filesToSend.value.map((it) => it.path)) || "none"}</span>
      </summary>
      {ownFiles.value.map(({ path }) => (
        <label class="row" key={path}>
          <input type="checkbox" checked={!heldBack.value.includes(path)} onChange={() => toggle(path)} /> {path}
        </label>
      ))}
      {!isServed && <LeaveButton />}
    </details>
  );
}

function Versions() {
  if (versions.value.length === 0) return null;
  return (
    <details>
      <summary>
        Versions sent <span class="faint">{versions.value.length}</span>
      </summary>
      {versions.value.map(({ number, at, paths, has_loaded }) => (
        <div class="row version" key={number}>
          <span title={paths.join(", ")}>
            {number}. {dateAndTime(at * 1000)}{" "}
            <small class="faint">{has_loaded ? counted(paths.length, "file") : "did not load"}</small>
          </span>
          <button
            aria-label={`Edit version ${number}`}
            disabled={isWaiting.value}
            onClick={() => void putInEditor(number)}
          >
            Edit
          </button>
          <button
            aria-label={`Go back to version ${number}`}
            disabled={isWaiting.value || !has_loaded}
            onClick={() => void goBackTo(number)}
          >
            Go back
          </button>
        </div>
      ))}
    </details>
  );
}

function Typing({ seat }: { seat: Seat }) {
  const kind = useSignal<LineKind>("line");
  const choice = (label: string, value: LineKind) => (
    <label>
      <input type="radio" name="line-kind" checked={kind.value === value} onChange={() => (kind.value = value)} />{" "}
      {label}
    </label>
  );
  return (
    <div class="typing">
      <ConnectionNote connection={seat.connection} />
      <ChoiceButtons choices={seat.scene.value?.choices ?? []} onPick={seat.play} />
      <div class="row">
        <SeatPrompt
          seat={seat}
          kind={kind.value}
          label="Class prompt"
          placeholder={kind.value === "line" ? "look, say hello, who…" : "ask, or Rhai, as a guest"}
        />
        {choice("Play", "line")}
        {choice("Ask", "script")}
      </div>
    </div>
  );
}
