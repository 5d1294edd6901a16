// The map and the saves, each in a dialog over the story.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MapGrid } from "../parts/map_grid";
import { Sheet } from "../parts/sheet";
import { askToPersist, isPersistent } from "../parts/storage";
import { EVICTION_ADVICE } from "./eviction_notice";
import { isEnter } from "./keyboard";
import { downloadSave, enter, restoreFile, requestAction } from "./play";
import { deleteSave, fetchSaves } from "./saves";
import { game, saves, scene, openDialog, type Save } from "./state";

const close = () => (openDialog.value = undefined);

export function MapDialog() {
  const { places = [], passages = [], here } = scene.value ?? {};
  const travel = ({ name }: { name: string }) => {
    close();
    enter(`go to ${name}`);
  };
  return (
    <Sheet title="Map" onClose={close}>
      <MapGrid places={places} passages={passages} here={here ?? undefined} onChoose={travel} />
    </Sheet>
  );
}

export function SavesDialog() {
  const name = useRef<HTMLInputElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    void fetchSaves();
    void askToPersist();
  }, []);
  const save = () => requestAction({ wish: "save", name: name.current?.value.trim() || null });
  const takeFile = () => {
    [...(picker.current?.files ?? [])].forEach(restoreFile);
    close();
  };
  return (
    <Sheet title="Saves" onClose={close}>
      <p class="faint">The game keeps your place by itself. A save is a point to come back to.</p>
      <div class="row">
        <input
          ref={name}
          type="text"
          aria-label="Name of the save"
          placeholder="A name, if you like"
          onKeyDown={(event) => isEnter(event) && save()}
        />
        <button class="primary" onClick={save}>
          Save
        </button>
      </div>
      <ul>
        {saves.value.map((it) => (
          <SaveRow key={it.name} save={it} />
        ))}
      </ul>
      {isPersistent.value === false && <p class="faint">{EVICTION_ADVICE}</p>}
      <div class="row">
        <button onClick={downloadSave}>Save to a file</button>
        <button onClick={() => picker.current?.click()}>Restore from a file</button>
        <input ref={picker} type="file" hidden onChange={takeFile} />
      </div>
    </Sheet>
  );
}

/** It asks in place before deleting, since a sandboxed frame may not use `confirm`. */
function SaveRow({ save }: { save: Save }) {
  const isAsking = useSignal(false);
  const restore = () => {
    close();
    requestAction({ wish: "restore", name: save.name });
  };
  return (
    <li class="row">
      <button class="link" onClick={restore}>
        Restore {save.name}
      </button>
      <small class="faint">
        {save.place && `${save.place}, `}
        {new Date(save.time).toLocaleString()}
        {save.edition !== game.edition && ", another edition"}
      </small>
      <button
        aria-label={`${isAsking.value ? "Keep" : "Delete"} ${save.name}`}
        onClick={() => (isAsking.value = !isAsking.value)}
      >
        {isAsking.value ? "Keep" : "Delete"}
      </button>
      {isAsking.value && (
        <button class="primary confirm" onClick={() => void deleteSave(save)}>
          Delete “{save.name}” for good
        </button>
      )}
    </li>
  );
}
