// The user's variables and objects at one step, as the engine draws them.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { ReplyOf } from "../engine/engine";
import { askAbout, type Subject } from "../work/stepping";

export function ObjectDiagram({ subject, step }: { subject: Subject; step: number }) {
  const drawn = useSignal<ReplyOf<"diagram"> | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    const take = (reply?: ReplyOf<"diagram">) => isWanted && (drawn.value = reply);
    askAbout(subject, { call: "diagram_at", step }, "diagram", () => isWanted).then(take, () => take());
    return () => (isWanted = false);
  }, [step]);
  const { svg, description } = drawn.value ?? {};
  return (
    <div class="diagram objects" tabIndex={0} role="group" aria-label="Object diagram">
      {description === "" && <p class="faint">There are no variables yet, and no objects of your own classes.</p>}
      {svg && description && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt={description} />}
    </div>
  );
}
