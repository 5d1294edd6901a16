// The page: a masthead, the prompt, and a pane on each side of it.

import type { FunctionComponent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { keepFocusWithin } from "../parts/focus_keeper";
import { hasPicture, isPictureAbovePrompt, panes, toggle, WATCHING, WRITING, type Panel } from "../work/panes";
import { scripts, tell } from "../work/state";
import { absentGuests, bringInClass, guests } from "../work/guests";
import { droppedFiles } from "../work/incoming_files";
import { importFiles } from "../work/import_export";
import { assignmentFile } from "../work/assignment_files";
import { Assignment } from "./assignment";
import { Bin } from "./bin";
import { Classes } from "./classes";
import { Editor } from "./editor";
import { Guests } from "./guests";
import { Inspector } from "./inspector";
import { LessonList } from "./lesson_list";
import { LiveMap } from "./map";
import { Masthead } from "./masthead";
import { Match } from "./match";
import { Messages } from "./messages";
import { Notices } from "./notices";
import { Picture } from "./picture";
import { Prompt } from "./prompt";
import { Search } from "./search";
import { SharedWorld } from "./shared_world";
import { Tests } from "./tests";
import { Timeline } from "./timeline";
import { Tutorial } from "./tutorial";
import "./workbench.css";

const PANELS: Record<Panel, FunctionComponent> = {
  Tutorial,
  Editor,
  Tests,
  Search,
  Match,
  Assignment,
  Picture,
  Map: LiveMap,
  Inspector,
  Classes,
  Messages,
  Timeline,
  Guests,
  Class: SharedWorld,
};

export function Workbench() {
  useEffect(acceptDrops, []);
  useEffect(() => keepFocusWithin(document.body), []);
  const { left, right } = panes.value;
  const tabs = useRef<HTMLElement>(null);
  useEffect(() => {
    tabs.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [right]);
  // Most desks never have a guest. Until one does, the Files menu leads to that panel.
  const hasGuests = guests.value.length + absentGuests.value.length > 0;
  const hasUse: Partial<Record<Panel, boolean>> = {
    Assignment: assignmentFile.value !== undefined,
    Guests: hasGuests,
    Picture: hasPicture.value,
    Match: scripts.value.length > 0,
  };
  const hasTab = (panel: Panel) => (hasUse[panel] ?? true) || panel === left || panel === right;
  const tab = (panel: Panel) => (
    <button aria-pressed={panel === left || panel === right} onClick={() => toggle(panel)}>
      {panel}
    </button>
  );
  return (
    <div class="workbench">
      <Masthead />
      <nav aria-label="Panels" ref={tabs}>
        <div>{WRITING.filter(hasTab).map(tab)}</div>
        <div>{WATCHING.filter(hasTab).map(tab)}</div>
      </nav>
      <main>
        {left && <Pane panel={left} side="left" />}
        <Prompt>{isPictureAbovePrompt.value && <Pane panel="Picture" side="middle" />}</Prompt>
        <Pane panel={right} side="right" />
      </main>
      <Notices />
      <Bin />
      <LessonList />
    </div>
  );
}

function Pane({ panel, side }: { panel: Panel; side: "left" | "middle" | "right" }) {
  const Content = PANELS[panel];
  return (
    <section class={`pane ${side}`} aria-label={panel}>
      <Content />
    </section>
  );
}

/** In the capturing phase, or the editor would paste a dropped file into the open one. */
function acceptDrops(): void {
  const handle = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type !== "drop") return;
    const isClass = event.target instanceof Element && event.target.closest(".pane[aria-label=Guests]") !== null;
    droppedFiles(event.dataTransfer)
      .then(isClass ? bringInClass : importFiles)
      .catch(tell);
  };
  addEventListener("dragover", handle, true);
  addEventListener("drop", handle, true);
}
