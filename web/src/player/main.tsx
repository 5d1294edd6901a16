// Starts a published game.

import { decompress } from "brotli/decompress";
import { strToU8 } from "fflate";
import { render } from "preact";
import "../theme.css";
import engine from "../../build-output/engine.txt?raw";
import { px } from "../parts/px";
import { Page } from "./page";
import { start } from "./play";
import { keptTextSize } from "./saves";
import { game, textSize } from "./state";

/** Safari lays its keyboard over the page instead of shrinking it. */
function fitAboveKeyboard(view: VisualViewport): void {
  const { style } = document.documentElement;
  const isZoomed = view.scale > 1.01;
  style.setProperty("--seen-height", isZoomed ? null : px(view.height));
  style.setProperty("--seen-top", isZoomed ? null : px(view.offsetTop));
}

async function open(): Promise<void> {
  const view = visualViewport;
  for (const change of ["resize", "scroll"]) view?.addEventListener(change, () => fitAboveKeyboard(view));
  document.head.append(Object.assign(document.createElement("style"), { textContent: game.style }));
  const bytes = new Uint8Array(decompress(strToU8(atob(engine), true)));
  const [module, size] = await Promise.all([WebAssembly.compile(bytes), keptTextSize()]);
  textSize.value = size ?? 0;
  await Promise.race([start({ module, words: game.words }), new Promise((resolve) => setTimeout(resolve, 1500))]);
  document.body.replaceChildren();
  render(<Page />, document.body);
}

open().catch((error: unknown) => {
  document.getElementById("starting")?.replaceChildren(`This browser cannot run the story: ${String(error)}`);
});
