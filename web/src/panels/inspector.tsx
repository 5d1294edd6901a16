// One object: its mind, its slots, its ancestry, and the messages that it can be sent.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Inspection, Mention, Method } from "../engine/protocol";
import { ask, evaluate } from "../work/commands";
import { show } from "../work/panes";
import { inspected, survey } from "../work/state";
import { Clock } from "./clock";
import { Link, ObjectLink, SourceLink } from "./links";
import { Mind } from "./mind";
import { Slots } from "./slots";
import { Why } from "./why";
import "./inspector.css";

export function Inspector() {
  const seen = useSignal<Inspection | "gone" | undefined>(undefined);
  const id = inspected.value;
  const world = survey.value;
  useEffect(() => {
    if (id === undefined) return void (seen.value = undefined);
    ask({ call: "inspect", id }, "inspection").then(
      (now) => (seen.value = now),
      () => (seen.value = "gone"),
    );
  }, [id, world]);
  const choose = (value: string) => (inspected.value = value === "" ? undefined : Number(value));
  const objects = (world?.objects ?? []).toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <div class="row">
        <label class="row">
          Object
          <select value={id ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
            <option value="">Choose one</option>
            {objects.map((it) => (
              <option key={it.id} value={it.id}>
                {it.name}
              </option>
            ))}
          </select>
        </label>
        <Clock />
      </div>
      <div class="page inspector">
        {seen.value === undefined && <p class="faint">Choose an object here, on the map, or in an answer.</p>}
        {seen.value === "gone" && <p class="faint">That object does not exist at this moment.</p>}
        {typeof seen.value === "object" && <Portrait key={seen.value.object.id} of={seen.value} />}
      </div>
    </>
  );
}

function Portrait({ of }: { of: Inspection }) {
  const { object, guest, ancestry, holder, contents, mind, slots, slots_before, methods, expression } = of;
  const groups = ancestry.map((name) => ({ name, methods: methods.filter((it) => it.class === name) }));
  const isOwn = (group: { methods: Method[] }) => group.methods.some((it) => it.is_own);
  const shown = groups.filter((it) => it.methods.length > 0).sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
  const list = (objects: Mention[]) => objects.map((it, index) => [index > 0 && ", ", <ObjectLink object={it} />]);
  return (
    <>
      <h2>{object.name}</h2>
      <p class="ancestry">
        <span class="unseen">Ancestry: </span>
        <code>{ancestry.join(" › ")}</code>
      </p>
      <p>
        {guest !== null && (
          <>
            It belongs to the guest <Link onClick={() => show("Guests")}>{guest}</Link>.{" "}
          </>
        )}
        {holder && (
          <>
            Its location is {list([holder])}.<Why id={object.id} slot={null} />{" "}
          </>
        )}
        {contents.length > 0 && <>It holds {list(contents)}.</>}
      </p>
      <Mind sections={mind} />
      <h3>Slots</h3>
      <Slots
        slots={slots}
        before={slots_before}
        changed={slots_before.map((it) => it.name)}
        aside={(slot) => <Why id={object.id} slot={slot} />}
      />
      <h3>Messages</h3>
      <p class="faint">
        Give arguments as in Rhai: <code>3</code>, <code>"north"</code> or <code>the("green")</code>.
      </p>
      {shown.map((group, index) => (
        <details key={group.name} open={index === 0 || isOwn(group)}>
          <summary>
            from <code>{group.name}</code> <span class="faint">({group.methods.length})</span>
          </summary>
          {group.methods.map((it) => (
            <Message key={`${it.name}/${it.params.length}`} method={it} receiver={expression} />
          ))}
        </details>
      ))}
    </>
  );
}

function Message({ method, receiver }: { method: Method; receiver: string }) {
  const send = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const args = [...event.currentTarget.querySelectorAll("input")].map((it) => it.value);
    void evaluate(`${receiver}.${method.name}(${args.join(", ")})`);
  };
  return (
    <form class="message" onSubmit={send}>
      <div class="row">
        <code>
          <SourceLink span={method.at}>{method.name}</SourceLink>
        </code>
        {method.params.map((it) => (
          <input type="text" required placeholder={it} aria-label={`${it}, for ${method.name}`} autocapitalize="off" />
        ))}
        <button aria-label={`Send ${method.name}`}>Send</button>
      </div>
      <div class="faint">{method.help}</div>
    </form>
  );
}
