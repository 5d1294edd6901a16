// The commands so far, and what came of each.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Line, Mention } from "../engine/protocol";
import { useFollowedEnd } from "../parts/followed_end";
import { TextRuns, type RunSetting } from "../parts/text_runs";
import { command, enter, journal, startGame, waitingLines } from "../work/commands";
import { showLessons } from "../work/lessons";
import { panes, show } from "../work/panes";
import { isBusy, log, survey, worldName } from "../work/state";
import { ID_SCHEME, type Entry } from "../work/log_entry";
import { addressOf } from "../work/story_media";
import { canStep, stepThrough, subjectOf } from "../work/stepping";
import { Link, Linked, LinksAreTabStops, ProblemReport } from "./links";
import { Remedies } from "./remedies";
import "./log.css";

const SETTING: RunSetting = { onCommand: (line) => void enter(line), addressOf, tabIndex: -1 };

/** It follows new output, except while the user reads back. Each line that they enter takes it to the end again. */
export function Log({ linesEntered, onStart }: { linesEntered: number; onStart: () => void }) {
  const { scroller, isReadingBack, follow, noticeScroll, scrollToEnd } = useFollowedEnd();
  useLayoutEffect(() => void follow(), [linesEntered]);
  const keepAtEnd = () => {
    if (log.value.length >= 2) scrollToEnd();
  };
  useLayoutEffect(keepAtEnd, [log.value, waitingLines.value, panes.value, survey.value?.choices, isReadingBack.value]);
  return (
    <div
      class="log"
      ref={scroller}
      tabIndex={0}
      role="region"
      aria-label="Output"
      aria-description="Left and Right go from link to link."
      onScroll={noticeScroll}
      onKeyDown={moveAmongLinks}
      onLoadCapture={keepAtEnd}
      onClick={({ target }) => target instanceof Element && target.matches(".in-text:not(.sound)") && follow()}
    >
      <LinksAreTabStops.Provider value={false}>
        {worldName.value === "campus" && <Welcome onTry={follow} />}
        <div role="log" aria-label="Commands and answers">
          {log.value.map((entry) => (
            <Exchange key={entry.id} entry={entry} isTraced={canStep(entry, journal.value)} />
          ))}
        </div>
      </LinksAreTabStops.Provider>
      {waitingLines.value.map((text) => (
        <pre class="waiting faint">
          {text} <em>({survey.value ? "waits its turn" : "waits for a world to open"})</em>
        </pre>
      ))}
      {survey.value?.timeline.length === 0 && worldName.value !== "campus" && <Beginnings onStart={onStart} />}
      {isReadingBack.value && log.value.length > 1 && (
        <div class="newer">
          <button tabIndex={-1} onClick={follow}>
            To the latest
          </button>
        </div>
      )}
    </div>
  );
}

/** From the log itself, Left goes to its last link and Right to its first. */
function moveAmongLinks(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step === undefined || event.altKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const links = [...event.currentTarget.querySelectorAll<HTMLElement>(":is(.welcome, .exchange) :is(button, a)")];
  const at = links.findIndex((it) => it === event.target);
  const next = at < 0 ? links.at(Math.min(step, 0)) : links[at + step];
  next?.focus();
}

function Welcome({ onTry }: { onTry: () => void }) {
  const suggestion = (line: string, why: string, then: () => void) => {
    const tryIt = () => {
      onTry();
      void command(line).then(then);
    };
    return (
      <li>
        <button tabIndex={-1} onClick={tryIt}>
          <code>{line}</code> <span class="faint">{why}</span>
        </button>
      </li>
    );
  };
  return (
    <div class="welcome">
      <h2>Objects that talk by messages</h2>
      <p>Every person and place on this campus is an object, and you can ask it things. Try one:</p>
      <ul>
        {suggestion("ask alyssa go south", "Send a message, and watch the map.", () => show("Map"))}
        {suggestion("ask alyssa get-undressed", "See which class answers it.", () => show("Messages"))}
        {suggestion(":tick", "Give everyone a turn.", () => show("Map"))}
      </ul>
      <p>
        Nothing you do can break it. The <Link onClick={() => show("Tutorial")}>tutorial</Link> takes you on to
        characters of your own, and the <Link onClick={showLessons}>lessons</Link> are a whole course.
      </p>
    </div>
  );
}

function Beginnings({ onStart }: { onStart: () => void }) {
  const { has_main, can_play } = survey.value ?? {};
  const start = () => {
    onStart();
    void startGame();
  };
  return (has_main || can_play) && !isBusy.value ? (
    <p>
      <button class="primary" onClick={start}>
        Start the game
      </button>
    </p>
  ) : null;
}

function Exchange({ entry, isTraced }: { entry: Entry; isTraced: boolean }) {
  const hasOldIds = entry.isUndone || entry.idScheme !== ID_SCHEME;
  const lines = useMemo(() => entry.lines.map((it) => draw(it, entry, hasOldIds)), [entry.lines, hasOldIds]);
  return (
    <div class={entry.isUndone ? "exchange undone" : "exchange"}>
      {entry.isUndone && <span class="unseen">No longer so: </span>}
      {entry.input !== undefined && (
        <div class="input">
          <pre>
            <span class="faint">{entry.prompt}</span>
            {entry.input}
          </pre>
          {isTraced && <Link onClick={() => stepThrough(subjectOf(entry, journal.value))}>messages</Link>}
        </div>
      )}
      {lines}
    </div>
  );
}

/** An old id may now be another object's, so a name is a link only if just one object has it. */
function LinkedByName({ text, objects }: { text: string; objects: Mention[] }) {
  const present = objects.flatMap(({ name }) => {
    const namesakes = survey.value?.objects.filter((it) => it.name === name) ?? [];
    return namesakes.length === 1 ? namesakes : [];
  });
  return <Linked text={text} objects={present} />;
}

function draw(line: Line, entry: Entry, hasOldIds: boolean) {
  const Answer = hasOldIds ? LinkedByName : Linked;
  switch (line.kind) {
    case "output":
      return <pre>{line.runs ? <TextRuns runs={line.runs} setting={SETTING} /> : line.text || " "}</pre>;
    case "heading":
      return <pre>{line.text || " "}</pre>;
    case "note":
      return <div class="note">{line.text}</div>;
    case "typed":
      return (
        <pre>
          {line.prompt}
          <b>{line.text}</b>
        </pre>
      );
    case "answer":
      return (
        <pre class="answer">
          <Answer text={line.text} objects={line.objects} />
        </pre>
      );
    case "problem":
      return (
        <ProblemReport problem={line}>
          <Remedies entry={entry} problem={line} />
        </ProblemReport>
      );
  }
}
