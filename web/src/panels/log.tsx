// The commands so far, and what came of each.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Line } from "../engine/protocol";
import { act, command, journal } from "../work/commands";
import { panes, show, showMessages } from "../work/panes";
import { log, survey, worldName } from "../work/state";
import type { Entry } from "../work/log_entry";
import { hasTrace } from "../work/traces";
import { Linked, ProblemReport } from "./links";
import "./log.css";

export function Log() {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (log.value.length > 1) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [log.value, panes.value]);
  return (
    <div class="log" ref={scroller} tabIndex={0} role="region" aria-label="Output">
      {worldName.value === "campus" && <Welcome />}
      <div role="log" aria-label="Commands and answers">
        {log.value.map((entry) => (
          <Exchange key={entry.id} entry={entry} isTraced={hasTrace(entry, journal.value)} />
        ))}
      </div>
      {log.value.length === 1 && worldName.value !== "campus" && <Beginnings />}
    </div>
  );
}

function Welcome() {
  const suggestion = (line: string, why: string, then: () => void) => (
    <li>
      <button onClick={() => void command(line).then(then)}>
        <code>{line}</code> <span class="faint">{why}</span>
      </button>
    </li>
  );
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
        Nothing you do can break it. The{" "}
        <button class="link" onClick={() => show("Tutorial")}>
          tutorial
        </button>{" "}
        takes you on to characters of your own.
      </p>
    </div>
  );
}

function Beginnings() {
  const { has_main, can_play } = survey.value ?? {};
  const start = () => void (has_main ? act({ action: "main", args: [] }) : act({ action: "play" }));
  return has_main || can_play ? (
    <p>
      <button class="primary" onClick={start}>
        Start the game
      </button>
    </p>
  ) : null;
}

function Exchange({ entry, isTraced }: { entry: Entry; isTraced: boolean }) {
  const lines = useMemo(() => entry.lines.map(draw), [entry.lines]);
  return (
    <div class="exchange">
      {entry.input !== undefined && (
        <div class="input">
          <pre>
            <span class="faint">{entry.prompt}</span>
            {entry.input}
          </pre>
          {isTraced && (
            <button class="link" onClick={() => showMessages(entry.id)}>
              messages
            </button>
          )}
        </div>
      )}
      {lines}
    </div>
  );
}

function draw(line: Line) {
  switch (line.kind) {
    case "output":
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
          <Linked text={line.text} objects={line.objects} />
        </pre>
      );
    case "problem":
      return <ProblemReport problem={line} />;
  }
}
