// An object's slots, with those that differ from a moment before marked.

import type { ComponentChildren } from "preact";
import type { Slot } from "../engine/protocol";
import { Linked } from "./links";
import "./slots.css";

interface Props {
  slots: Slot[];
  before?: Slot[];
  /** The names of slots that are known to have changed, though perhaps not in the part that shows. */
  changed?: string[];
  /** What follows each value. */
  aside?: (slot: string) => ComponentChildren;
}

export function Slots({ slots, before = [], changed = [], aside }: Props) {
  if (slots.length === 0) return <p class="faint">It has no slots.</p>;
  const row = (slot: Slot) => {
    const old = before.find((it) => it.name === slot.name) ?? slot;
    const isChanged = changed.includes(slot.name) || whole(old) !== whole(slot);
    return <SlotRow key={slot.name} slot={slot} old={isChanged ? old : undefined} aside={aside?.(slot.name)} />;
  };
  return (
    <table class="slots">
      <tbody>{slots.map(row)}</tbody>
    </table>
  );
}

function whole(slot: Slot): string {
  return slot.long_value ?? slot.value;
}

function SlotRow({ slot, old, aside }: { slot: Slot; old?: Slot; aside: ComponentChildren }) {
  const shown = (
    <code>
      <Linked text={slot.value} objects={slot.objects} />
    </code>
  );
  return (
    <tr>
      <th scope="row">
        <code>{slot.name}</code>
      </th>
      <td>
        {old ? <mark>{shown}</mark> : shown}
        {old && (
          <span class="faint">{old.value === slot.value ? " has changed" : [" was ", <code>{old.value}</code>]}</span>
        )}
        {aside}
        {slot.long_value !== null && (
          <details>
            <summary class="faint">Show more</summary>
            <pre>{old ? <Difference now={slot.long_value} was={whole(old)} /> : slot.long_value}</pre>
          </details>
        )}
      </td>
    </tr>
  );
}

/** Marks the stretch between what the two texts share at their starts and at their ends. */
function Difference({ now, was }: { now: string; was: string }) {
  const shorter = Math.min(now.length, was.length);
  let start = 0;
  while (start < shorter && now[start] === was[start]) start++;
  let end = 0;
  while (start + end < shorter && now.at(-1 - end) === was.at(-1 - end)) end++;
  const removed = was.slice(start, was.length - end);
  const added = now.slice(start, now.length - end);
  return (
    <>
      {now.slice(0, start)}
      {removed && <del class="faint">{removed}</del>}
      {added && <mark>{added}</mark>}
      {now.slice(now.length - end)}
    </>
  );
}
