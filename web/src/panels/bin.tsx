// The bin, or one file's earlier versions, in a dialog.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { dateAndTime } from "../parts/date";
import { bin, binFamily, discard, fetchBin, type Binned, type BinnedDesk, type BinnedFile } from "../work/bin";
import { reload } from "../work/commands";
import { putDeskBack } from "../work/desks";
import { putBack, putFile } from "../work/files";
import { isMedia } from "../work/media_files";
import { show, showFile } from "../work/panes";
import { ownFile } from "../work/state";
import { MediaPreview } from "./media_preview";
import "./bin.css";

/** Set while the dialog is open. With a path, it shows only that file. */
export const binView = signal<{ path?: string } | undefined>(undefined);

const REASONS: Record<Binned["reason"], string> = {
  deleted: "Deleted",
  replaced: "Replaced",
  edited: "Before an edit",
  closed: "World closed",
};

export function Bin() {
  return binView.value ? <BinDialog path={binView.value.path} /> : null;
}

function BinDialog({ path }: { path?: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    void fetchBin();
  }, []);
  const close = () => dialog.current?.close();
  const title = path ? `Earlier versions of ${path}` : "Bin";
  const items = bin.value.filter((it) =>
    it.kind === "desk" ? !path : it.family === binFamily.value && (!path || it.file.path === path),
  );
  const empty = () => confirm("Delete all of these for good?") && void discard(items);
  return (
    <dialog ref={dialog} class="bin" aria-label={title} onClose={() => (binView.value = undefined)}>
      <div class="row">
        <h2>{title}</h2>
        <button onClick={close}>Close</button>
      </div>
      {items.length === 0 && <p class="faint">Nothing yet. What you delete, replace or edit is kept here.</p>}
      <ul>
        {items.map((it) => (
          <li key={it.id}>
            {it.kind === "file" ? <FileItem item={it} close={close} /> : <DeskItem item={it} close={close} />}
          </li>
        ))}
      </ul>
      {!path && items.length > 0 && <button onClick={empty}>Empty the bin</button>}
    </dialog>
  );
}

function When({ item }: { item: Binned }) {
  return (
    <small class="faint">
      {REASONS[item.reason]}, {dateAndTime(item.time)}
    </small>
  );
}

function FileItem({ item, close }: { item: BinnedFile; close: () => void }) {
  const { file } = item;
  const [isOpen, setIsOpen] = useState(false);
  const isNameTaken = ownFile(file.path) !== undefined;
  const restoreBeside = () => {
    close();
    putBack(file);
    show("Editor");
    void reload();
  };
  const revert = () => {
    close();
    putFile(file);
    showFile(file.path);
    void reload();
  };
  return (
    <>
      <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
        <summary>
          {file.path} <When item={item} />
        </summary>
        {isOpen && (isMedia(file.path) ? <MediaPreview file={file} /> : <pre>{file.text}</pre>)}
      </details>
      {isNameTaken && <button onClick={revert}>Go back to this</button>}
      <button onClick={restoreBeside}>{isNameTaken ? "Open a copy" : "Put back"}</button>
    </>
  );
}

function DeskItem({ item, close }: { item: BinnedDesk; close: () => void }) {
  const restore = () => {
    close();
    void putDeskBack(item);
  };
  return (
    <>
      <span>
        “{item.desk.name}”, with {item.desk.worldName} <When item={item} />
      </span>
      <button onClick={restore}>Put back</button>
    </>
  );
}
