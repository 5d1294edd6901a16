// The user's files to edit, and the built-in ones to read.

import { useEffect, useState } from "preact/hooks";
import { assist } from "../editor/assistance";
import { FileEditor } from "../editor/file_editor";
import type { File, NameInfo } from "../engine/protocol";
import { download } from "../parts/download";
import { reload } from "../work/commands";
import { nameFile } from "../work/files";
import { guestOf, isGuestsFile, loadAsOwn, tryAsGuest } from "../work/guests";
import { bytesOf, isMedia } from "../work/media_files";
import { deleteFromProject, inviteGuests, loadFile, openWorld, renameInProject, restartProject } from "../work/opening";
import { showSource } from "../work/panes";
import { baseName } from "../work/paths";
import { project } from "../work/project";
import { isWorld } from "../work/recognise";
import { anyFile, files, library, openPath, ownFile, survey, tell } from "../work/state";
import { binView } from "./bin";
import { MediaPreview } from "./media_preview";

export function Editor() {
  const file = anyFile(openPath.value) ?? files.value[0];
  const isOwn = ownFile(file?.path) !== undefined;
  const { own = [], guests = [] } = Object.groupBy(files.value, (it) => (isGuestsFile(it.path) ? "guests" : "own"));
  const group = (label: string, members: File[]) => (
    <optgroup label={label}>
      {members.map(({ path }) => (
        <option key={path} value={path}>
          {path}
        </option>
      ))}
    </optgroup>
  );
  return (
    <>
      <div class="row">
        <select
          aria-label="File"
          style={{ flex: "1 1 8rem", minWidth: 0 }}
          value={file?.path ?? ""}
          onChange={(event) => (openPath.value = event.currentTarget.value)}
        >
          {!file && <option value="">Choose a file</option>}
          {group("Yours", own)}
          {guests.length > 0 && group("Guests'", guests)}
          {group("Built in", library.value.files)}
        </select>
        <button onClick={() => askForName()}>New</button>
        {file && isOwn && file.path.endsWith(".rhai") && <Outline file={file} />}
        {file && isOwn && <Actions file={file} />}
      </div>
      {file && (isMedia(file.path) ? <MediaPreview file={file} /> : <FileEditor file={file} isOwn={isOwn} />)}
      {!file && (
        <p class="page faint">
          You have no files yet. Make a new one, drop some on the page, or choose a built-in script to read.
        </p>
      )}
      {file && !isMedia(file.path) && (
        <small class="row faint" id="editor-keys">
          {isOwn
            ? "An edit takes effect when you leave the editor or press Ctrl-S. F12 goes to a definition."
            : "Built in, and only for reading."}{" "}
          Escape, then Tab, leaves it.
        </small>
      )}
    </>
  );
}

/** The list is made when it is about to be opened, so that typing does not wait for it. */
function Outline({ file }: { file: File }) {
  const [items, setItems] = useState<NameInfo[]>([]);
  const refresh = () => void assist(file.path, { wanted: "outline" }).then(setItems);
  useEffect(refresh, [file.path]);
  const goTo = (select: HTMLSelectElement) => {
    const span = items[select.selectedIndex - 1]?.span;
    if (span) showSource(span);
    select.selectedIndex = 0;
  };
  return (
    <select
      aria-label="Outline"
      style={{ width: "6.75rem" }}
      onFocus={refresh}
      onPointerEnter={refresh}
      onChange={(event) => goTo(event.currentTarget)}
    >
      <option>Outline</option>
      {items.map(({ name }) => (
        <option>{name}</option>
      ))}
    </select>
  );
}

function Actions({ file }: { file: File }) {
  // The second click of a double click would delete the file that is shown next.
  const deleteOnce = (event: MouseEvent) => event.detail <= 1 && deleteFromProject(file);
  const { label, act } = wayToRun(file);
  return (
    <>
      <button onClick={() => askForName(file)}>Rename</button>
      <button onClick={() => (binView.value = { path: file.path })}>Versions</button>
      <button onClick={() => download(baseName(file.path), bytesOf(file))}>Download</button>
      <button onClick={deleteOnce}>Delete</button>
      {file.path.endsWith(".rhai") && <GuestChoice file={file} />}
      {file.path.endsWith(".rhai") && (
        <button class="primary" onClick={() => void act()}>
          {label}
        </button>
      )}
    </>
  );
}

/** A world cannot be a guest, and nor can a part of one, or of another guest. */
function GuestChoice({ file }: { file: File }) {
  const { path } = file;
  const { world, overlays, guests } = project.value;
  const isGuest = guests.includes(path);
  const isPart = survey.value?.loaded.includes(path) || (guestOf(path) ?? path) !== path;
  if (!isGuest && !overlays.includes(path) && (path === world || isWorld(file) || isPart)) return null;
  return (
    <label title="With a guest's names, rights and share, as in a class's world.">
      <input type="checkbox" checked={isGuest} onChange={() => void (isGuest ? loadAsOwn(path) : tryAsGuest(path))} />{" "}
      <small>As a guest</small>
    </label>
  );
}

function wayToRun(file: File): { label: string; act: () => Promise<void> } {
  if (survey.value?.loaded.includes(file.path)) return { label: "Reload", act: reload };
  const guest = guestOf(file.path);
  if (guest) return { label: "Invite", act: () => inviteGuests([guest]) };
  if (file.path === project.value.world) return { label: "Open", act: restartProject };
  if (isWorld(file)) return { label: "Open", act: () => openWorld(file.path) };
  return { label: "Load", act: () => loadFile(file.path) };
}

function askForName(old?: File): void {
  const name = prompt("Name of the file:", old?.path ?? "");
  if (name === null) return;
  try {
    const path = nameFile(name, old);
    if (old) void renameInProject(old.path, path);
    else showSource({ file: path, line: 1, column: 1, end_column: 1 });
  } catch (error) {
    tell(error);
  }
}
