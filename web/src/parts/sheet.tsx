// A dialog over the page, which is open for as long as it is drawn.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./sheet.css";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    // Closing the menu first puts the focus on its button, to which the dialog will then return it.
    document.querySelector<HTMLElement>(":popover-open")?.hidePopover();
    dialog.current?.showModal();
  }, []);
  return (
    <dialog ref={dialog} class={`leaf ${title.toLowerCase()}`} aria-label={title} onClose={onClose}>
      <div class="row">
        <h2>{title}</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </div>
      {children}
    </dialog>
  );
}
