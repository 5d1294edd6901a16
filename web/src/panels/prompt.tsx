// The line to type on, with history, completion and hints.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Suggestions } from "../engine/protocol";
import { ChoiceButtons } from "../parts/choice_buttons";
import { useInputHistory } from "../parts/input_history";
import { isClockRunning } from "../work/clock";
import { ask, command, enter, startGame, stop } from "../work/commands";
import { history, isBusy, survey, wantedLine } from "../work/state";
import { Log } from "./log";
import "./prompt.css";

const MOST_OFFERS = 12;

/** The `children` go above the log. */
export function Prompt({ children }: { children?: ComponentChildren }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const text = useSignal("");
  const help = useSignal<(Suggestions & { line: string }) | undefined>(undefined);
  const linesEntered = useSignal(0);
  const recall = useInputHistory(history.value);
  useEffect(stopOnEscape, []);

  const suggest = async (line: string) => {
    const isForWorld = line.trim() !== "" && !isBusy.value;
    const found = isForWorld ? await ask({ call: "suggest", line }, "suggestions").catch(() => undefined) : undefined;
    if (text.value === line) help.value = found && { ...found, line };
    return found;
  };
  useEffect(() => void suggest(text.value), [text.value, isBusy.value]);

  const take = (line: string, stem: string, word: string) => {
    if (text.value === line) text.value = line.slice(0, line.length - stem.length) + word;
    field.current?.focus();
  };
  const complete = async (line: string) => {
    const found = await suggest(line);
    const shared = sharedStart(found?.words ?? []);
    if (found && shared.length >= found.stem.length) take(line, found.stem, shared);
  };
  const submit = (line: string) => {
    const isUnfinished = help.value?.line === line && help.value.is_unfinished;
    // An empty line ends a command that never closes, so that its error is seen.
    if (isUnfinished && !/\n\s*$/.test(line)) return void (text.value = `${line}\n`);
    text.value = "";
    linesEntered.value += 1;
    void enter(line);
  };
  const pick = (choice: string) => {
    linesEntered.value += 1;
    void enter(choice);
    // On a phone it would raise the keyboard over the answer.
    if (matchMedia("(pointer: fine)").matches) field.current?.focus();
  };

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }) => {
    const { value, selectionStart } = event.currentTarget;
    const known = help.value?.line === value ? help.value : undefined;
    const canComplete = value.trim() !== "" && (!known || sharedStart(known.words).length > known.stem.length);
    const recalled = (step: -1 | 1) => (text.value = recall(step, value) ?? value);
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Enter") submit(value);
    else if (event.key === "Tab" && canComplete) void complete(value);
    else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) recalled(-1);
    else if (event.key === "ArrowDown" && !value.slice(selectionStart).includes("\n")) recalled(1);
    else return;
    event.preventDefault();
  };

  const { line = "", stem = "", words = [], hint } = help.value ?? {};
  const offers = words.filter((it) => it !== stem);
  return (
    <section class="prompt" aria-label="Conversation">
      {children}
      <Log linesEntered={linesEntered.value} onStart={() => field.current?.focus()} />
      {wantedLine.value === undefined && <ChoiceButtons choices={survey.value?.choices ?? []} onPick={pick} />}
      <div class="line">
        <code class="faint">{wantedLine.value ?? survey.value?.prompt ?? "> "}</code>
        <textarea
          ref={field}
          aria-label="Prompt"
          aria-describedby="prompt-hint"
          rows={Math.min(10, text.value.split("\n").length)}
          value={text.value}
          autofocus={matchMedia("(pointer: fine)").matches}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          enterkeyhint="send"
          onInput={(event) => (text.value = event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {isClockRunning.value && <button onClick={() => (isClockRunning.value = false)}>Pause the clock</button>}
        <Controls onDone={() => field.current?.focus()} />
      </div>
      <div class="offers">
        <code id="prompt-hint" class="faint">
          {hint ?? (help.value?.is_unfinished ? "Go on, or enter an empty line to end it." : "")}
        </code>
        {offers.slice(0, MOST_OFFERS).map((word) => (
          <button class="link" onClick={() => take(line, stem, word)}>
            <code>{word}</code>
          </button>
        ))}
        {offers.length > MOST_OFFERS && <span class="faint">and {offers.length - MOST_OFFERS} more</span>}
      </div>
    </section>
  );
}

/** Wherever the focus is. A command that only waits for a line leaves Escape to the editor, a menu or a dialog. */
function stopOnEscape(): () => void {
  const listen = ({ key, isComposing }: KeyboardEvent) => {
    if (key !== "Escape" || isComposing) return;
    isClockRunning.value = false;
    const hasOtherUse = document.querySelector(".cm-focused, :popover-open, dialog[open]") !== null;
    if (isBusy.value && !(wantedLine.value !== undefined && hasOtherUse)) stop();
  };
  addEventListener("keydown", listen, true);
  return () => removeEventListener("keydown", listen, true);
}

function Controls({ onDone }: { onDone: () => void }) {
  const button = (label: string, work: () => unknown) => (
    <button
      key={label}
      onClick={() => {
        work();
        onDone();
      }}
    >
      {label}
    </button>
  );
  const { has_main, has_player, can_play } = survey.value ?? {};
  const runMain = () => {
    const options = prompt("Options for this run, such as --help. Leave it empty for the usual game.");
    if (options !== null) void startGame(options.match(/\S+/g) ?? []);
  };
  if (isBusy.value) return <span class="patient">{button("Stop", stop)}</span>;
  if (has_player) return button("Leave play", () => command("quit"));
  if (has_main) return button("Run main", runMain);
  return can_play ? button("Play", startGame) : null;
}

function sharedStart(words: string[]): string {
  let shared = words[0] ?? "";
  for (const word of words) while (!word.startsWith(shared)) shared = shared.slice(0, -1);
  return shared;
}
