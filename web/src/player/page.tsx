// The whole page: the status line, the story, and the desk at its foot with the choices, the taps and the prompt.

import { useRef } from "preact/hooks";
import { ChoiceButtons } from "../parts/choice_buttons";
import { Menu } from "../parts/menu";
import { useInputHistory } from "../parts/input_history";
import { enter, stop, requestAction } from "./play";
import { MapDialog, SavesDialog } from "./dialogs";
import { isEnter, useEscape, useFocusRescue } from "./keyboard";
import { keepSoundSetting, keepTextSize } from "./saves";
import { hasSounds, silence } from "./sounds";
import {
  history,
  isBusy,
  isOpen,
  scene,
  openDialog,
  isSoundOn,
  storageTrouble,
  textSize,
  view,
  wantedLine,
} from "./state";
import { Stage } from "./stage";
import { Story } from "./story";
import { ActionButtons } from "./action_buttons";
import "./page.css";

const SMALLEST = -2;
const LARGEST = 6;
const STEP = 1.12;

export function Page() {
  useEscape(stop);
  useFocusRescue();
  const isOver = scene.value?.question === null && scene.value.tappable?.status.fate !== null;
  return (
    <div class="book" style={{ "--text-scale": STEP ** textSize.value }}>
      <StatusLine />
      <Stage />
      <Story />
      <footer class="desk">
        {storageTrouble.value && <p role="alert">{storageTrouble}</p>}
        {wantedLine.value === undefined && <ChoiceButtons choices={scene.value?.choices ?? []} onPick={enter} />}
        {isOver ? <Ending /> : <ActionButtons tappable={scene.value?.tappable} onLine={enter} />}
        <Prompt />
      </footer>
      {openDialog.value === "map" && <MapDialog />}
      {openDialog.value === "saves" && <SavesDialog />}
    </div>
  );
}

function StatusLine() {
  const { place, score = null, max_score = null } = scene.value?.tappable?.status ?? {};
  const hasMap = !view.value?.picture || Boolean(scene.value?.tappable);
  const resize = (event: Event, by: number) => {
    // The menu stays open, so that the size can be tried.
    event.stopPropagation();
    textSize.value = Math.max(SMALLEST, Math.min(LARGEST, textSize.value + by));
    void keepTextSize(textSize.value);
  };
  return (
    <nav class="status" aria-label="Status">
      <strong>{place}</strong>
      {score !== null && <span class="score">Score {max_score === null ? score : `${score} of ${max_score}`}</span>}
      <button disabled={!scene.value?.can_undo} onClick={() => requestAction({ wish: "undo" })}>
        Undo
      </button>
      {hasMap && <button onClick={() => (openDialog.value = "map")}>Map</button>}
      <Menu label="Menu">
        <button onClick={() => (openDialog.value = "saves")}>Saves</button>
        <button disabled={!scene.value?.can_redo} onClick={() => requestAction({ wish: "redo" })}>
          Redo
        </button>
        <button onClick={() => requestAction({ wish: "restart" })}>
          Restart <small>Your game so far goes under Saves.</small>
        </button>
        <button onClick={() => requestAction({ wish: "transcript" })}>Download the transcript</button>
        <hr />
        <button onClick={(event) => resize(event, 1)}>Larger text</button>
        <button onClick={(event) => resize(event, -1)}>Smaller text</button>
        {hasSounds && <button onClick={toggleSound}>Turn sound {isSoundOn.value ? "off" : "on"}</button>}
      </Menu>
    </nav>
  );
}

function toggleSound(): void {
  isSoundOn.value = !isSoundOn.value;
  silence();
  void keepSoundSetting(isSoundOn.value);
}

function Ending() {
  return (
    <div class="row">
      <button class="primary" onClick={() => requestAction({ wish: "restart" })}>
        Play again
      </button>
      <button onClick={() => (openDialog.value = "saves")}>Restore a save</button>
    </div>
  );
}

function Prompt() {
  const field = useRef<HTMLInputElement>(null);
  const recall = useInputHistory(history.value);
  const submit = () => {
    if (!field.current) return;
    enter(field.current.value);
    field.current.value = "";
  };
  const browse = (event: KeyboardEvent) => {
    const step = event.key === "ArrowUp" ? -1 : event.key === "ArrowDown" ? 1 : undefined;
    if (!step || !field.current) return;
    event.preventDefault();
    field.current.value = recall(step, field.current.value) ?? field.current.value;
  };
  const question = (wantedLine.value ?? scene.value?.question)?.replace(/\s*>?\s*$/, "");
  return (
    <div class="prompt">
      {question && <p role="status">{question}</p>}
      <input
        ref={field}
        type="text"
        aria-label="Prompt"
        placeholder={question ? "Your answer" : "What now?"}
        // On a phone it would raise the keyboard over the opening.
        autofocus={matchMedia("(pointer: fine)").matches}
        autocapitalize="none"
        autocomplete="off"
        spellcheck={false}
        enterkeyhint="send"
        onKeyDown={(event) => (isEnter(event) ? submit() : browse(event))}
      />
      {isBusy.value && (
        <button type="button" class="stop" disabled={!isOpen.value} onClick={stop}>
          Stop
        </button>
      )}
    </div>
  );
}
