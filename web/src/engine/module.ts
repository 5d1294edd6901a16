// The runtime, compiled once and shared by every engine in the workbench.

import engineUrl from "../../build-output/engine.wasm?url";
import playerUrl from "../../embedded/player.html?url";
import wordsUrl from "../../embedded/words.txt?url";
import type { Runtime } from "./worker";

async function fetched(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} is missing (${String(response.status)})`);
  return response;
}

// Not `compileStreaming`, which needs a host that knows the type of a `.wasm` file.
export const compiled: Promise<Runtime> = Promise.all([
  fetched(engineUrl).then(async (response) => WebAssembly.compile(await response.arrayBuffer())),
  fetched(wordsUrl).then((response) => response.text()),
]).then(([module, words]) => ({ module, words }));

export async function playerPage(): Promise<string> {
  return (await fetched(playerUrl)).text();
}
