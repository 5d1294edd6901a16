// The runtime, compiled once and shared by every engine on the page.

import url from "../../build-output/engine.wasm?url";

// Not `compileStreaming`, which needs a host that knows the type of a `.wasm` file.
export const compiled: Promise<WebAssembly.Module> = fetch(url).then(async (response) => {
  if (!response.ok) throw new Error(`${url} is missing (${String(response.status)})`);
  return WebAssembly.compile(await response.arrayBuffer());
});
