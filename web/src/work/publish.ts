// Writes the open world as one page, in an engine of its own.

import { Refused } from "../engine/engine";
import { BackgroundEngine } from "../engine/background_engine";
import { compiled, playerPage } from "../engine/module";
import type { Problem } from "../engine/protocol";
import { download } from "../parts/download";
import { counted } from "../parts/wording";
import { report } from "./commands";
import { loadOrder, project } from "./project";
import { files, notice } from "./state";

const engine = new BackgroundEngine();

export async function publish(): Promise<void> {
  const [world = "empty", ...overlays] = loadOrder(project.value);
  notice.value = { text: `Checking ${world}…` };
  const call = {
    call: "publish",
    project: { world, overlays, guests: project.value.guests },
    player: await playerPage(),
    words: (await compiled).words ?? "",
  } as const;
  try {
    const { page, problems } = await engine.run([{ call: "set_files", files: files.value }], call, "published");
    if (page === null) return refuse(problems);
    const name = `${world.replace(/(\/world)?\.rhai$/, "").replaceAll("/", "-")}.html`;
    download(name, page);
    report(problems);
    const caveat = caveatFor(problems);
    notice.value = { text: `${name} is the whole game. Send it to a friend, or put it on any web site.${caveat}` };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    refuse([error.problem]);
  }
}

/** A warning is of a transcript that fails. Any other problem is why a guest was left out. */
function caveatFor(problems: Problem[]): string {
  const failing = problems.filter((it) => it.is_warning).length;
  const leftOut = problems.length - failing;
  return [
    leftOut > 0 ? ` It leaves out ${counted(leftOut, "guest")}.` : "",
    failing > 0 ? ` It fails ${counted(failing, "transcript")}.` : "",
    problems.length > 0 ? " The log says why." : "",
  ].join("");
}

function refuse(problems: Problem[]): void {
  report(problems);
  notice.value = { text: "Nothing was published. The log says why." };
}
