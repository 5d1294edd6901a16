// Names that lead somewhere: objects to the inspector, and places in a script to the editor.

import { createContext, type ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import type { Mention, Problem, Span } from "../engine/protocol";
import { showObject, showSource } from "../work/panes";
import { anyFile } from "../work/state";
import "./links.css";

/** False where the arrow keys lead from link to link, so that Tab passes them all at once. */
export const LinksAreTabStops = createContext(true);

export function Link({ onClick, children }: { onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="link" tabIndex={useContext(LinksAreTabStops) ? undefined : -1} onClick={onClick}>
      {children}
    </button>
  );
}

export function ObjectLink({ object }: { object: Mention }) {
  return <Link onClick={() => showObject(object.id)}>{object.name}</Link>;
}

export function SourceLink({ span, children }: { span: Span; children?: ComponentChildren }) {
  const text = children ?? `${span.file}:${span.line}`;
  return anyFile(span.file) ? <Link onClick={() => showSource(span)}>{text}</Link> : <>{text}</>;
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

/** The `children` are further things to do about it. */
export function ProblemReport({ problem, children }: { problem: Problem; children?: ComponentChildren }) {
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
        {children}
      </div>
    </div>
  );
}
