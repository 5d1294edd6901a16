// Starts a published game.

import { decodeBase85 } from "@alttiri/base85";
import { render } from "preact";
import { XzReadableStream } from "xz-decompress";
import "../theme.css";
import engine from "../../build-output/engine.txt?raw";
import type { Runtime } from "../engine/worker";
import { stayAboveKeyboard } from "./keyboard";
import { Page } from "./page";
import { lookForNewerProgress, start } from "./play";
import { fetchSettings, inheritOlderShelf } from "./saves";
import { listenForFirstAct } from "./sounds";
import { game } from "./state";

async function compile(): Promise<Runtime> {
  await inheritOlderShelf();
  await fetchSettings();
  const packed = new Blob([new Uint8Array(decodeBase85(engine))]).stream();
  const bytes = await new Response(new XzReadableStream(packed)).arrayBuffer();
  return { module: await WebAssembly.compile(bytes), words: game.words };
}

function giveUp(error: unknown): Promise<never> {
  render(
    <p id="starting" role="alert">
      This browser cannot run the story: {String(error)}
    </p>,
    document.body,
  );
  // No turn may start without an engine.
  return new Promise(() => undefined);
}

stayAboveKeyboard();
addEventListener("focus", () => void lookForNewerProgress());
document.addEventListener("visibilitychange", () => document.hidden || void lookForNewerProgress());
document.head.append(Object.assign(document.createElement("style"), { textContent: game.style }));
if (game.language) document.documentElement.lang = game.language;
listenForFirstAct();
document.body.replaceChildren();
start(compile().catch(giveUp));
render(<Page />, document.body);
