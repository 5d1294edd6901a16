// Starts the workbench: at the desk that a link brings, or the one that this tab had, or the latest.

import { render } from "preact";
import { compiled } from "./engine/module";
import type { Runtime } from "./engine/worker";
import { keepForOffline, stopKeepingForOffline } from "./offline/registration";
import { Workbench } from "./panels/workbench";
import { followAssignment } from "./work/assignment";
import { assignmentFile } from "./work/assignment_files";
import { fetchBin } from "./work/bin";
import { adopt, ask, stop } from "./work/commands";
import { blankDesk, newerDesk, openDesk, storedDesks, storeEveryChange, tabsDeskId, type Desk } from "./work/desks";
import { syncFolder } from "./work/folder";
import { deskFromLink, deskOfLinkedFolder } from "./work/import_export";
import { deskOfLinkedLesson } from "./work/lessons";
import { restartProject } from "./work/opening";
import { show } from "./work/panes";
import { reportProgress } from "./work/progress_reports";
import { followRunningWorld } from "./work/project";
import { starterIn } from "./work/share_link";
import { isServed, setUpEmptyDesk } from "./work/shared_world";
import { isBusy, library, notice, survey, tell } from "./work/state";
import "./theme.css";

/** No event tells of a change in a real folder. */
const FOLDER_POLL_MS = 1000;

async function linkedDesk(stored: Desk[]): Promise<Desk | undefined> {
  try {
    const starter = starterIn(location.hash);
    if (!starter)
      return (await deskOfLinkedFolder(location.hash, stored)) ?? (await deskOfLinkedLesson(location.hash, stored));
    if (stored.length > 0) notice.value = { text: "This link has a desk of its own. Your other work is under Desks." };
    return stored.find((it) => it.link === location.hash) ?? deskFromLink(starter, location.hash);
  } catch (error) {
    tell(error);
    return undefined;
  }
}

/** Takes up what another tab has done, so that going back and forth between two makes no copies. */
async function catchUp(runtime: Runtime): Promise<void> {
  const newer = await newerDesk();
  if (!newer || isBusy.value) return;
  stop();
  // What it offers to put back is older than the desk.
  notice.value = undefined;
  openDesk(newer);
  await adopt(runtime, newer.journal);
}

async function start(): Promise<void> {
  const runtime = await compiled;
  const stored = await storedDesks();
  const desk =
    (await linkedDesk(stored)) ?? stored.find((it) => it.id === tabsDeskId()) ?? stored[0] ?? blankDesk("My desk");
  history.replaceState(null, "", location.pathname + location.search);
  openDesk(desk);
  storeEveryChange();
  followRunningWorld();
  const woken = adopt(runtime, desk.journal);
  // Asked for now, so that it comes before any line that is typed while the engine starts.
  const opened = desk.journal.calls.length === 0 ? restartProject() : undefined;
  if (desk.openPath) show("Editor");
  if (assignmentFile.value) show("Assignment");
  else if (isServed) show("Class");
  followAssignment();
  reportProgress();
  document.body.replaceChildren();
  render(<Workbench />, document.body);
  addEventListener("focus", () => void catchUp(runtime).catch(tell));
  setInterval(() => document.hasFocus() && void syncFolder(), FOLDER_POLL_MS);
  addEventListener("blur", () => void syncFolder());
  void fetchBin();
  void (isServed ? stopKeepingForOffline() : keepForOffline());
  await woken;
  library.value = await ask({ call: "library" }, "library");
  await opened;
  if (!opened && !survey.value) await restartProject();
  if (isServed) setUpEmptyDesk();
}

onhashchange = () => location.reload();

start().catch((error: unknown) => {
  const advice = location.protocol === "file:" ? " It must come from a web server, as with askworld workbench." : "";
  const status = document.getElementById("starting");
  if (status) status.textContent = `The workbench could not start: ${String(error)}.${advice}`;
  else tell(error);
});
