// The title, the desk's project, and the ways in and out for files.

import { useRef } from "preact/hooks";
import { dateAndTime } from "../parts/date";
import { Menu } from "../parts/menu";
import { EVICTION_WARNING, isPersistent } from "../parts/storage";
import { studentsScripts } from "../work/assignment_files";
import { blankDesk, deleteDesk, desk, desks, moveTo, renameDesk, type Desk } from "../work/desks";
import { accessTo, folder, leaveFolder } from "../work/folder";
import { canUseFolders } from "../work/folder_access";
import { isGuestsFile } from "../work/guests";
import { copyLink, downloadFiles, downloadSave, importFiles, workOnFolder } from "../work/import_export";
import { chosenFiles } from "../work/incoming_files";
import { showLessons } from "../work/lessons";
import { openWorld, restartProject } from "../work/opening";
import { show } from "../work/panes";
import { describe, isRunning, project, suite, transcripts } from "../work/project";
import { publish } from "../work/publish";
import { files, isBusy, library, scripts, tell } from "../work/state";
import { downloadSubmission } from "../work/submission";
import { binView } from "./bin";
import "./masthead.css";

export function Masthead() {
  return (
    <header class="masthead row">
      <h1>askworld</h1>
      <ProjectName />
      <button onClick={showLessons}>Lessons</button>
      <WorldMenu />
      <FilesMenu />
      <DesksMenu />
      <button onClick={() => void publish().catch(tell)}>Publish</button>
    </header>
  );
}

function ProjectName() {
  const suiteName = suite.value === "." ? "its transcripts" : suite.value;
  const hasTests = transcripts.value.length > 0 || project.value.world === suite.value;
  const text = `${desk.value.name}: ${describe(project.value)}${hasTests ? `, tested by ${suiteName}` : ""}`;
  return (
    <div class="project">
      <span class="faint" title={text}>
        {text}
      </span>
      {!isRunning.value && !isBusy.value && (
        <button class="link" onClick={() => void restartProject()}>
          Not what is running. Start it
        </button>
      )}
    </div>
  );
}

function WorldMenu() {
  const choice = (name: string) => <button onClick={() => void openWorld(name)}>{name}</button>;
  const own = scripts.value.filter((it) => !isGuestsFile(it));
  return (
    <Menu label="Worlds">
      {library.value.worlds.map(choice)}
      {own.length > 0 && <hr />}
      {own.map(choice)}
      <hr />
      <button onClick={() => void restartProject()}>
        Start afresh <small>This world, with its loaded files and its guests.</small>
      </button>
    </Menu>
  );
}

function importChosen(picker: HTMLInputElement): void {
  importFiles(chosenFiles(picker.files)).catch(tell);
  picker.value = "";
}

function FilesMenu() {
  const picker = useRef<HTMLInputElement>(null);
  const pick = (what: "files" | "folder") => {
    if (!picker.current) return;
    picker.current.webkitdirectory = what === "folder";
    picker.current.click();
  };
  return (
    <>
      <input ref={picker} type="file" multiple hidden onChange={(event) => importChosen(event.currentTarget)} />
      <Menu label="Files">
        <button onClick={() => pick("files")}>
          Open files <small>Scripts, transcripts, a zip or a save. You can also drop them on the page.</small>
        </button>
        <button onClick={() => pick("folder")}>
          Open a folder <small>A copy of a world or an assignment.</small>
        </button>
        <FolderChoice />
        <button onClick={() => show("Guests")}>
          Bring in a class <small>Each student's work joins this world as a guest.</small>
        </button>
        <hr />
        <button disabled={files.value.length === 0} onClick={downloadFiles}>
          Download my files{" "}
          <small>All of them, as a zip. {isPersistent.value !== true && !folder.value && EVICTION_WARNING}</small>
        </button>
        <button disabled={studentsScripts.value.length === 0} onClick={downloadSubmission}>
          Download as a submission <small>Your own scripts, in a zip with your name, to hand in.</small>
        </button>
        <button onClick={() => void downloadSave().catch(tell)}>
          Download a save <small>The running world. The command line opens it too.</small>
        </button>
        <button onClick={() => void copyLink().catch(tell)}>
          Copy a link <small>It opens your files and this project, from its start.</small>
        </button>
        <hr />
        <button onClick={() => (binView.value = {})}>
          Bin <small>What was deleted or replaced, and earlier versions.</small>
        </button>
      </Menu>
    </>
  );
}

function FolderChoice() {
  if (folder.value) {
    return (
      <button onClick={leaveFolder}>
        Stop using the folder <small>Your edits are being written to {accessTo(folder.value).name}.</small>
      </button>
    );
  }
  if (!canUseFolders) return null;
  return (
    <button onClick={() => void workOnFolder().catch(tell)}>
      Work on a folder <small>It gets a desk, and your edits are written to its files.</small>
    </button>
  );
}

function DesksMenu() {
  const others = desks.value.filter((it) => it.id !== desk.value.id);
  const rename = () => {
    const name = prompt("Name of the desk:", desk.value.name)?.trim();
    if (name) renameDesk(name).catch(tell);
  };
  return (
    <Menu label="Desks">
      <div class="row">
        <button disabled>
          {desk.value.name} <small>You are here. {lastChange(desk.value)}</small>
        </button>
        <button class="link" aria-label="Rename this desk" onClick={rename}>
          Rename
        </button>
      </div>
      {others.map((it) => (
        <div class="row" key={it.id}>
          <button onClick={() => void moveTo(it).catch(tell)}>
            {it.name} <small>{glimpse(it)}</small>
            <small>{lastChange(it)}</small>
          </button>
          <button class="link" aria-label={`Delete ${it.name}`} onClick={() => void deleteDesk(it).catch(tell)}>
            Delete
          </button>
        </div>
      ))}
      <hr />
      <button onClick={() => void moveTo(blankDesk(`Desk ${others.length + 2}`)).catch(tell)}>
        New desk <small>Another project, with its own files.</small>
      </button>
    </Menu>
  );
}

function glimpse({ worldName, files }: Desk): string {
  return [...new Set([worldName, ...files.slice(0, 3).map((it) => it.path)])].join(", ");
}

function lastChange({ stamp }: Desk): string {
  return stamp > 0 ? `Changed ${dateAndTime(stamp)}` : "";
}
