// Names that lead somewhere: objects to the inspector, and places in a script to the editor.

import type { ComponentChildren } from "preact";
import type { Mention, Problem, Span } from "../engine/protocol";
import { showObject, showSource } from "../work/panes";
import { anyFile } from "../work/state";
import "./links.css";

export function ObjectLink({ object, children }: { object: Mention; children?: ComponentChildren }) {
  return (
    <button class="link" onClick={() => showObject(object.id)}>
      {children ?? object.name}
    </button>
  );
}

export function SourceLink({ span, children }: { span: Span; children?: ComponentChildren }) {
  const text = children ?? `${span.file}:${span.line}`;
  return anyFile(span.file) ? (
    <button class="link" onClick={() => showSource(span)}>
      {text}
    </button>
  ) : (
    <>{text}</>
  );
}

/** A value as the prompt shows it. `objects` are those in it, in order. */
export function Linked({ text, objects }: { text: string; objects: Mention[] }) {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const object of objects) {
    const start = text.indexOf(`${object.name}>`, done);
    if (start < 0) continue;
    parts.push(text.slice(done, start), <ObjectLink object={object} />);
    done = start + object.name.length;
  }
  return (
    <>
      {parts}
      {text.slice(done)}
    </>
  );
}

export function ProblemReport({ problem }: { problem: Problem }) {
  return (
    <div class="problem">
      <pre>{problem.report}</pre>
      <div class="row">
        {problem.spans
          .filter((span) => anyFile(span.file))
          .map((span) => (
            <SourceLink span={span}>
              Go to {span.file}:{span.line}
            </SourceLink>
          ))}
      </div>
    </div>
  );
}
