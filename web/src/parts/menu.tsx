// A button that drops a list. The browser's popover brings Escape, focus order and closing by a click elsewhere.

import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import "./menu.css";

export function Menu({ label, children }: { label: string; children: ComponentChildren }) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const closeAfterChoice = ({ target }: Event) => {
    if (target instanceof Element && target.closest("button")) list.current?.hidePopover();
  };
  return (
    <>
      <button popovertarget={id}>{label}</button>
      <div id={id} ref={list} popover="auto" class="menu" role="group" aria-label={label} onClick={closeAfterChoice}>
        {children}
      </div>
    </>
  );
}
