// The user's files to edit, and the built-in ones to read.

import { useEffect, useState } from "preact/hooks";
import { assist } from "../editor/assistance";
import { FileEditor } from "../editor/file_editor";
import type { File, NameInfo } from "../engine/protocol";
import { download } from "../parts/download";
import { command, reload } from "../work/commands";
import { deleteFile, nameFile } from "../work/files";
import { showSource } from "../work/panes";
import { anyFile, files, library, openPath, ownFile, survey, tell } from "../work/state";

export function Editor() {
  const file = anyFile(openPath.value) ?? files.value[0];
  const isOwn = ownFile(file?.path) !== undefined;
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
          {group("Yours", files.value)}
          {group("Built in", library.value.files)}
        </select>
        <button onClick={() => askForName()}>New</button>
        {file && isOwn && file.path.endsWith(".rhai") && <Outline file={file} />}
        {file && isOwn && <Actions file={file} />}
      </div>
      {file ? (
        <FileEditor file={file} isOwn={isOwn} />
      ) : (
        <p class="page faint">
          You have no files yet. Make a new one, drop some on the page, or choose a built-in script to read.
        </p>
      )}
      {file && (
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
      style={{ width: "6rem" }}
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
  const isLoaded = survey.value?.loaded.includes(file.path);
  return (
    <>
      <button onClick={() => askForName(file)}>Rename</button>
      <button onClick={() => download(file.path.split("/").at(-1) ?? file.path, file.text)}>Download</button>
      <button onClick={() => deleteFile(file)}>Delete</button>
      {file.path.endsWith(".rhai") && (
        <button class="primary" onClick={() => void (isLoaded ? reload() : command(`:load ${file.path}`))}>
          {isLoaded ? "Reload" : "Load"}
        </button>
      )}
    </>
  );
}

function askForName(old?: File): void {
  const name = prompt("Name of the file:", old?.path ?? "");
  const complaint = name === null ? undefined : nameFile(name, old);
  if (complaint) tell(complaint);
}
