// The way in for someone who has not joined yet.

import type { ComponentChildren } from "preact";
import type { Connection } from "./connection";
import { ConnectionNote } from "./seat_prompt";
import "./join_form.css";

interface Props {
  connection?: Connection;
  /** It is given each field by its name. */
  onJoin: (fields: Record<string, string>) => void;
  children: ComponentChildren;
}

export function JoinForm({ connection, onJoin, children }: Props) {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const inputs = [...event.currentTarget.querySelectorAll("input")];
    onJoin(Object.fromEntries(inputs.map((it) => [it.name, it.value.trim()])));
  };
  const state = connection?.state.value ?? "out";
  // Someone who is on the way back in must not claim a second name meanwhile.
  if (connection && state === "down") return <ConnectionNote connection={connection} />;
  const isJoining = state === "joining";
  if (isJoining && connection?.keptSecret) return <p class="faint">Joining…</p>;
  return (
    <form class="join-form" onSubmit={submit}>
      {children}
      {connection?.trouble.value && <p role="alert">{connection.trouble}</p>}
      <div class="row">
        <button class="primary" disabled={isJoining}>
          Join
        </button>
        {connection?.keptSecret && (
          <button type="button" onClick={() => connection.resume()}>
            Come back as before
          </button>
        )}
      </div>
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  initial?: string;
  isSecret?: boolean;
  isOptional?: boolean;
}

export function Field({ label, name, initial, isSecret, isOptional }: FieldProps) {
  const traits = { name, defaultValue: initial, required: !isOptional, autocomplete: "off", spellcheck: false };
  return (
    <label>
      {label}
      {isSecret ? <input type="password" {...traits} /> : <input type="text" autocapitalize="none" {...traits} />}
    </label>
  );
}
