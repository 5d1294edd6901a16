// The title, the choice of world, and the ways in and out for files.

import { useRef } from "preact/hooks";
import { Menu } from "../parts/menu";
import { openWorld } from "../work/opening";
import { blankDesk, deleteDesk, desk, desks, moveTo } from "../work/desks";
import { linkTo } from "../work/share_link";
import { publish } from "../work/publish";
import { files, library, notice, overlaidScripts, scripts, tell, worldName } from "../work/state";
import { downloadFiles, downloadSave, importFiles } from "../work/import_export";
import "./masthead.css";

export function Masthead() {
  return (
    <header class="masthead row">
      <h1>askworld</h1>
      <span class="faint">{worldName}</span>
      <WorldMenu />
      <FilesMenu />
      <DesksMenu />
      <button onClick={() => void publish().catch(tell)}>Publish</button>
    </header>
  );
}

function WorldMenu() {
  const choice = (name: string) => <button onClick={() => void openWorld(name)}>{name}</button>;
  return (
    <Menu label="Worlds">
      {library.value.worlds.map(choice)}
      {scripts.value.length > 0 && <hr />}
      {scripts.value.map(choice)}
    </Menu>
  );
}

function FilesMenu() {
  const picker = useRef<HTMLInputElement>(null);
  const takeChosen = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    importFiles([...(currentTarget.files ?? [])]).catch(tell);
    currentTarget.value = "";
  };
  return (
    <>
      <input ref={picker} type="file" multiple hidden onChange={takeChosen} />
      <Menu label="Files">
        <button onClick={() => picker.current?.click()}>
          Open files <small>Scripts, transcripts, a zip or a save. You can also drop them on the page.</small>
        </button>
        <button disabled={files.value.length === 0} onClick={downloadFiles}>
          Download my files <small>All of them, as a zip.</small>
        </button>
        <button onClick={() => void downloadSave().catch(tell)}>
          Download a save <small>The running world. The command line opens it too.</small>
        </button>
        <button onClick={() => void copyLink().catch(tell)}>
          Copy a link <small>It opens your files and this world, from its start.</small>
        </button>
      </Menu>
    </>
  );
}

async function copyLink(): Promise<void> {
  const world = worldName.value.endsWith(".json") ? "empty" : worldName.value;
  const link = linkTo({ world, files: files.value, load: overlaidScripts() });
  try {
    await navigator.clipboard.writeText(link);
    notice.value = { text: "The link is copied." };
  } catch {
    prompt("Copy this link:", link);
  }
}

function DesksMenu() {
  const others = desks.value.filter((it) => it.id !== desk.value.id);
  return (
    <Menu label="Desks">
      <button disabled>
        {desk.value.name} <small>You are here.</small>
      </button>
      {others.map((it) => (
        <div class="row" key={it.id}>
          <button onClick={() => void moveTo(it).catch(tell)}>
            {it.name} <small>{[it.worldName, ...it.files.slice(0, 3).map((file) => file.path)].join(", ")}</small>
          </button>
          <button class="link" aria-label={`Delete ${it.name}`} onClick={() => void deleteDesk(it).catch(tell)}>
            Delete
          </button>
        </div>
      ))}
      <hr />
      <button onClick={() => void moveTo(blankDesk(`Desk ${others.length + 2}`)).catch(tell)}>
        New desk <small>Other files, and another running world.</small>
      </button>
    </Menu>
  );
}
