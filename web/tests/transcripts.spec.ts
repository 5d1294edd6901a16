// The transcripts that `cargo test` runs natively, on the WebAssembly build in a browser's worker.

import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Call, Reply } from "../src/engine/protocol";
import { project, test } from "./bench";

const paths = readdirSync(`${project}tests`, { recursive: true, withFileTypes: true })
  .filter((it) => it.isFile() && !it.name.endsWith(".rs"))
  .map((it) => relative(project, join(it.parentPath, it.name)));
const files = paths.map((path) => ({ path, text: readFileSync(project + path, "utf8") }));

for (const folder of readdirSync(`${project}tests/transcripts`)) {
  test(`tests/transcripts/${folder}`, async ({ page }) => {
    test.slow();
    const path = `tests/transcripts/${folder}`;
    await page.addInitScript(() => {
      window.Worker = class extends Worker {
        constructor(...args: ConstructorParameters<typeof Worker>) {
          super(...args);
          Object.assign(window, { engine: this });
        }
      };
    });
    await page.goto("./");
    await expect(page.getByRole("log")).toContainText("Opened");
    const calls: Call[] = [
      { call: "set_files", files },
      { call: "test", path, overlays: [], guests: [], depth: null },
    ];
    const json = await page.evaluate(async (calls) => {
      const { engine } = window as unknown as { engine: Worker };
      let answer = "";
      for (const call of calls) {
        engine.postMessage(JSON.stringify(call));
        answer = await new Promise(
          (resolve) =>
            (engine.onmessage = ({ data }: MessageEvent<{ json?: string }>) =>
              resolve(data.json ?? JSON.stringify(data))),
        );
      }
      return answer;
    }, calls);
    const reply = JSON.parse(json) as Reply;
    if (reply.reply !== "tests") throw new Error(json);
    expect(reply.results.filter((it) => it.error ?? it.failures.length > 0)).toEqual([]);
    expect(reply.results).toHaveLength(
      paths.filter((it) => it.startsWith(`${path}/`) && it.endsWith(".transcript")).length,
    );
  });
}
