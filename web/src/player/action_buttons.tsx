// The exits and the things in reach, so that the game can be played with no keyboard.

import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tap, Tappable } from "../engine/protocol";
import "./action_buttons.css";

interface Props {
  tappable: Tappable | null | undefined;
  onLine: (line: string) => void;
}

export function ActionButtons({ tappable, onLine }: Props) {
  const chosen = useSignal<string | undefined>(undefined);
  const { exits = [], things = [], others = [] } = tappable ?? {};
  const open = things.find((it) => it.label === chosen.value);
  const taps = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const first = taps.current?.querySelector<HTMLElement>(".offers button");
    first?.parentElement?.scrollIntoView({ block: "nearest" });
    first?.focus();
  }, [open?.label]);
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !open) return;
    event.preventDefault();
    taps.current?.querySelector<HTMLElement>("[aria-expanded=true]")?.focus();
    chosen.value = undefined;
  };
  const give = (command: string) => {
    chosen.value = undefined;
    onLine(command);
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
  const here = things.filter((it) => !it.is_carried);
  const held = things.filter((it) => it.is_carried);
  const rows = [
    { name: "Go", items: exits, draw: direct },
    { name: "Here", items: here, draw: opener },
    { name: "Held", items: held, draw: opener },
    { name: "Do", items: others, draw: direct },
  ].filter((row) => row.items.length > 0);
  return (
    <div class="taps" ref={taps} onKeyDown={closeOnEscape}>
      {rows.map(({ name, items, draw }) => (
        <Fragment key={name}>
          <div role="group" aria-label={name}>
            <span aria-hidden="true">{name}</span>
            <div>{items.map(draw)}</div>
          </div>
          {open && items.includes(open) && (
            <div class="offers" role="group" aria-label={open.label}>
              {open.commands.map(offer)}
            </div>
          )}
        </Fragment>
      ))}
    </div>
  );
}
