// What a character has in mind: a goal, a plan, memories and so on. A long section shows only a few lines at first.

import { useSignal } from "@preact/signals";
import type { MindSection } from "../engine/protocol";
import "./mind.css";

const MOST_LINES = 6;

export function Mind({ sections }: { sections: MindSection[] }) {
  if (sections.length === 0) return null;
  return (
    <>
      <h3>Mind</h3>
      <dl class="mind">
        {sections.map((it) => (
          <Section key={subjectOf(it)} section={it} />
        ))}
      </dl>
    </>
  );
}

/** The part of a heading that stays the same as time passes: "routine", of "routine, at 8:30". */
function subjectOf({ heading }: MindSection): string {
  return heading.replace(/,.*/, "");
}

function Section({ section }: { section: MindSection }) {
  const isUnfolded = useSignal(false);
  const { heading, lines } = section;
  // Memories come oldest first, and the latest matter most. In a plan, the next steps do.
  const showsLatest = subjectOf(section) === "memories";
  const excerpt = showsLatest ? lines.slice(-MOST_LINES) : lines.slice(0, MOST_LINES);
  return (
    <div>
      <dt>{heading}</dt>
      <dd>
        <ul>
          {(isUnfolded.value ? lines : excerpt).map((line) => (
            <li>{line}</li>
          ))}
        </ul>
        {lines.length > MOST_LINES && (
          <button class="link" aria-expanded={isUnfolded.value} onClick={() => (isUnfolded.value = !isUnfolded.value)}>
            {isUnfolded.value ? `Show only the ${showsLatest ? "latest" : "first"}` : `Show all ${lines.length}`}
          </button>
        )}
      </dd>
    </div>
  );
}
