// Starts the workbench: at the latest desk, or at the one that a link brings.

import { render } from "preact";
import { compiled } from "./engine/module";
import { Workbench } from "./panels/workbench";
import { adopt, ask, command } from "./work/commands";
import { openWorld } from "./work/opening";
import { blankDesk, openDesk, storedDesks, type Desk } from "./work/desks";
import { starterIn, type Starter } from "./work/share_link";
import { show } from "./work/panes";
import { library, notice, survey, tell } from "./work/state";
import "./theme.css";

function linkedStarter(): Starter | undefined {
  try {
    return starterIn(location.hash);
  } catch (error) {
    tell(error);
    return undefined;
  }
}

function deskFor(starter: Starter, stored: Desk[]): Desk {
  const { files, world } = starter;
  if (stored.length > 0) notice.value = { text: "This link has a desk of its own. Your other work is under Desks." };
  const fresh = { ...blankDesk(`Link to ${files[0]?.path ?? world}`), link: location.hash };
  const again = stored.find((it) => it.link === location.hash);
  return again ?? { ...fresh, files, worldName: world, openPath: files[0]?.path };
}

async function start(): Promise<void> {
  const [starter, stored, runtime] = [linkedStarter(), await storedDesks(), await compiled];
  const desk = starter ? deskFor(starter, stored) : (stored[0] ?? blankDesk("My desk"));
  history.replaceState(null, "", location.pathname + location.search);
  openDesk(desk);
  const woken = adopt(runtime, desk.journal);
  if (desk.openPath) show("Editor");
  document.body.replaceChildren();
  render(<Workbench />, document.body);
  await woken;
  library.value = await ask({ call: "library" }, "library");
  if (survey.value) return;
  await openWorld(desk.worldName);
  for (const path of starter?.load ?? []) await command(`:load ${path}`);
}

onhashchange = () => location.reload();

start().catch((error: unknown) => {
  const advice = location.protocol === "file:" ? " It must come from a web server, as with web/run." : "";
  const status = document.getElementById("starting");
  if (status) status.textContent = `The workbench could not start: ${String(error)}.${advice}`;
  else tell(error);
});
