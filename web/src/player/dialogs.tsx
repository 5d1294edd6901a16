// The map and the saves, each in a dialog over the story.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MapGrid } from "../parts/map_grid";
import { downloadSave, enter, restoreFile, requestAction } from "./play";
import { deleteSave } from "./saves";
import { game, saves, scene, openDialog } from "./state";
import "./dialogs.css";

const close = () => (openDialog.value = undefined);

function Sheet({ title, children }: { title: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={`leaf ${title.toLowerCase()}`} aria-label={title} onClose={close}>
      <div class="row">
        <h2>{title}</h2>
        <button onClick={() => dialog.current?.close()}>Close</button>
      </div>
      {children}
    </dialog>
  );
}

export function MapDialog() {
  const { places = [], passages = [], here } = scene.value ?? {};
  const travel = ({ name }: { name: string }) => {
    close();
    enter(`go to ${name}`);
  };
  return (
    <Sheet title="Map">
      <MapGrid places={places} passages={passages} here={here ?? undefined} onChoose={travel} />
    </Sheet>
  );
}

export function SavesDialog() {
  const [name, picker] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const save = (event: Event) => {
    event.preventDefault();
    requestAction({ wish: "save", name: name.current?.value.trim() || null });
  };
  const restore = (name: string) => {
    close();
    requestAction({ wish: "restore", name });
  };
  const takeFile = () => {
    [...(picker.current?.files ?? [])].forEach(restoreFile);
    close();
  };
  return (
    <Sheet title="Saves">
      <p class="faint">The game keeps your place by itself. A save is a point to come back to.</p>
      <form class="row" onSubmit={save}>
        <input ref={name} type="text" aria-label="Name of the save" placeholder="A name, if you like" />
        <button class="primary">Save</button>
      </form>
      <ul>
        {saves.value.map((it) => (
          <li key={it.name} class="row">
            <button class="link" aria-label={`Restore ${it.name}`} onClick={() => restore(it.name)}>
              {it.name}
            </button>
            <small class="faint">
              {new Date(it.time).toLocaleString()}
              {it.edition !== game.edition && ", another edition"}
            </small>
            <button
              aria-label={`Delete ${it.name}`}
              onClick={() => confirm(`Delete “${it.name}”?`) && void deleteSave(it)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <button onClick={downloadSave}>Save to a file</button>
        <button onClick={() => picker.current?.click()}>Restore from a file</button>
        <input ref={picker} type="file" hidden onChange={takeFile} />
      </div>
    </Sheet>
  );
}
