// The exits and the things in reach, so that the game can be played with no keyboard.

import { useSignal } from "@preact/signals";
import type { Tap } from "../engine/protocol";
import { enter } from "./play";
import { scene } from "./state";
import "./action_buttons.css";

export function ActionButtons() {
  const chosen = useSignal<string | undefined>(undefined);
  const { exits = [], things = [], others = [] } = scene.value?.tappable ?? {};
  const open = things.find((it) => it.label === chosen.value);
  const give = (command: string) => {
    chosen.value = undefined;
    enter(command);
  };
  const direct = ({ label, commands }: Tap) => (
    <button key={label} onClick={() => commands.forEach(give)}>
      {label}
    </button>
  );
  const opener = ({ label }: Tap) => (
    <button
      key={label}
      aria-expanded={label === chosen.value}
      onClick={() => (chosen.value = label === chosen.value ? undefined : label)}
    >
      {label}
    </button>
  );
  const offer = (command: string) => direct({ label: command, commands: [command], is_carried: false });
  const rows = [
    { name: "Go", buttons: exits.map(direct) },
    { name: "Here", buttons: things.filter((it) => !it.is_carried).map(opener) },
    { name: "Held", buttons: things.filter((it) => it.is_carried).map(opener) },
    { name: "Do", buttons: others.map(direct) },
  ].filter((row) => row.buttons.length > 0);
  return (
    <div class="taps">
      {open && (
        <div class="offers" role="group" aria-label={open.label}>
          {open.commands.map(offer)}
        </div>
      )}
      {rows.map(({ name, buttons }) => (
        <div key={name} role="group" aria-label={name}>
          <span aria-hidden="true">{name}</span>
          <div>{buttons}</div>
        </div>
      ))}
    </div>
  );
}
