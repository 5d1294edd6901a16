// The page: a masthead, the prompt, and a pane on each side of it.

import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { storageTrouble } from "../work/desks";
import { panes, toggle, WATCHING, WRITING, type Panel } from "../work/panes";
import { notice, tell } from "../work/state";
import { importFiles } from "../work/import_export";
import { Classes } from "./classes";
import { Editor } from "./editor";
import { Inspector } from "./inspector";
import { LiveMap } from "./map";
import { Masthead } from "./masthead";
import { Messages } from "./messages";
import { Prompt } from "./prompt";
import { Search } from "./search";
import { Tests } from "./tests";
import { Timeline } from "./timeline";
import { Tutorial } from "./tutorial";
import "./workbench.css";

const PANELS: Record<Panel, FunctionComponent> = {
  Tutorial,
  Editor,
  Tests,
  Search,
  Map: LiveMap,
  Inspector,
  Classes,
  Messages,
  Timeline,
};

export function Workbench() {
  useEffect(acceptDrops, []);
  const { left, right } = panes.value;
  const tab = (panel: Panel) => (
    <button aria-pressed={panel === left || panel === right} onClick={() => toggle(panel)}>
      {panel}
    </button>
  );
  return (
    <div class="workbench">
      <Masthead />
      <nav aria-label="Panels">
        <div>{WRITING.map(tab)}</div>
        <div>{WATCHING.map(tab)}</div>
      </nav>
      <main>
        {left && <Pane panel={left} side="left" />}
        <Prompt />
        <Pane panel={right} side="right" />
      </main>
      <Notices />
    </div>
  );
}

function Pane({ panel, side }: { panel: Panel; side: "left" | "right" }) {
  const Content = PANELS[panel];
  return (
    <section class={`pane ${side}`} aria-label={panel}>
      <Content />
    </section>
  );
}

function Notices() {
  const { text, remedy } = notice.value ?? {};
  const dismiss = () => (notice.value = undefined);
  const applyRemedy = () => {
    dismiss();
    remedy?.act();
  };
  return (
    <footer class="notices">
      <div role="alert">{storageTrouble.value && <p>{storageTrouble}</p>}</div>
      <div role="status">
        {text && (
          <p class="row">
            <span>{text}</span>
            {remedy && <button onClick={applyRemedy}>{remedy.label}</button>}
            <button onClick={dismiss}>Dismiss</button>
          </p>
        )}
      </div>
    </footer>
  );
}

/** In the capturing phase, or the editor would paste a dropped file into the open one. */
function acceptDrops(): void {
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") importFiles([...event.dataTransfer.files]).catch(tell);
  };
  addEventListener("dragover", handle, true);
  addEventListener("drop", handle, true);
}
