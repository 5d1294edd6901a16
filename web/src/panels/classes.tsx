// The class tree. A class with several parents stands under its first.

import type { Class } from "../engine/protocol";
import { survey } from "../work/state";
import { SourceLink } from "./links";
import "./classes.css";

/** Deeper than this, a line of descent goes on as a flat list. */
const DEEPEST = 40;

export function Classes() {
  const classes = survey.value?.classes ?? [];
  const children = Map.groupBy(classes, (it) => it.parents[0]);
  const branch = (members: Class[], depth: number) => (
    <ul>
      {members.map((it) => (
        <li key={it.name}>
          <code>{it.declared ? <SourceLink span={it.declared}>{it.name}</SourceLink> : it.name}</code>
          {it.parents.length > 1 && <span class="faint"> also a {it.parents.slice(1).join(" and a ")}</span>}
          {it.is_own && (
            <>
              {" "}
              <mark>{it.name.includes("::") ? "a guest's" : "yours"}</mark>
            </>
          )}
          {depth <= DEEPEST && children.has(it.name) && branch(depth < DEEPEST ? below(it) : allBelow(it), depth + 1)}
        </li>
      ))}
    </ul>
  );
  const below = (parent: Class) => children.get(parent.name) ?? [];
  const allBelow = (parent: Class) => {
    const found = [...below(parent)];
    for (const it of found) found.push(...below(it));
    return found;
  };
  return <div class="page classes">{branch(children.get(undefined) ?? [], 0)}</div>;
}
