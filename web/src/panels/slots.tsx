// An object's slots, with those that differ from a moment before marked.

import type { Slot } from "../engine/protocol";
import { Linked } from "./links";
import "./slots.css";

export function Slots({ slots, before }: { slots: Slot[]; before?: Slot[] }) {
  if (slots.length === 0) return <p class="faint">It has no slots.</p>;
  const row = ({ name, value, objects }: Slot) => {
    const old = before?.find((it) => it.name === name)?.value ?? value;
    const shown = (
      <code>
        <Linked text={value} objects={objects} />
      </code>
    );
    return (
      <tr key={name}>
        <th scope="row">
          <code>{name}</code>
        </th>
        <td>
          {old === value ? (
            shown
          ) : (
            <>
              <mark>{shown}</mark>{" "}
              <span class="faint">
                was <code>{old}</code>
              </span>
            </>
          )}
        </td>
      </tr>
    );
  };
  return (
    <table class="slots">
      <tbody>{slots.map(row)}</tbody>
    </table>
  );
}
