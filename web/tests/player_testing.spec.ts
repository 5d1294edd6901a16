// What an author's testers rely on: undo, saves across editions, and a transcript that replays.

import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { askworld, test } from "./bench";
import { HALL, publishedFromBench, Reader } from "./reader";

const DICE = `${HALL}
fn gong.instead_of_take(action) { narrate(\`> It says \${roll(1, 1000000)}.\`); true }
`;

function titled(title: string, facts = "") {
  return { "world.rhai": `title_page("${title}", #{ author: "Ann", ${facts} });\n${DICE}` };
}

test("undo passes over reports, and redo brings the move back", async ({ bench, page }) => {
  const reader = await new Reader(page).open(await publishedFromBench(bench, titled("Gong")));
  await reader.type("score");
  await expect(reader.button("Undo")).toBeDisabled();
  await reader.type("north", "score", "north", "score", "about");
  await reader.button("Undo").click();
  await expect(reader.status).toContainText("Yard");
  await expect(await reader.type("undo")).toContainText(/north.*Hall/s);
  await expect(await reader.type("redo")).toContainText(/north.*Yard/s);
  await expect(await reader.type("redo")).toContainText(/north.*Secret Garden/s);
  await expect(await reader.type("redo")).toContainText("nothing to redo");
});

test("a transcript replays after an undo, a restore, a restart and a reload", async ({ bench, page }) => {
  const files = titled("Gong");
  const path = await publishedFromBench(bench, files);
  const reader = await new Reader(page).open(path);
  const folder = test.info().outputPath();
  writeFileSync(`${folder}/world.rhai`, files["world.rhai"]);
  const replayed = async () => {
    const text = String(await reader.download(() => reader.choose("Download the transcript")));
    writeFileSync(`${folder}/tester.transcript`, text);
    expect(askworld(["test", "tester.transcript"], "", folder)).toContain("1 passed");
    return [...text.matchAll(/^> (.*)/gm)].slice(1).map((it) => it[1]);
  };
  await reader.type("take gong", "frob", "push gong", "help");
  await reader.send("pull gong");
  await reader.type("Ada", "save here", "take gong", "score", "undo");
  const toTheSave = ["take gong", "frob", "push gong", "help", "pull gong", "Ada"];
  expect(await replayed()).toEqual(toTheSave);
  await reader.type("north", "undo", "redo");
  await reader.open(path);
  expect(await replayed()).toEqual([...toTheSave, "north"]);
  await reader.choose(/^Saves/);
  const file = await reader.download(() => reader.button("Save to a file").click());
  await reader.button("Close").click();
  await reader.type("restart", "take gong");
  expect(await replayed()).toEqual(["take gong"]);
  await reader.type("restore here", "take gong");
  expect(await replayed()).toEqual([...toTheSave, "take gong"]);
  await reader.type("undo", "undo");
  expect(await replayed()).toEqual(["take gong"]);
  await reader.choose(/^Saves/);
  await page.locator("input[type=file]").setInputFiles({ name: "far.json", mimeType: "", buffer: file });
  await reader.type("south", "take gong", "north", "undo");
  expect(await replayed()).toEqual([...toTheSave, "north", "south", "take gong"]);
});

test("the word transcript downloads it", async ({ bench, page }) => {
  const reader = await new Reader(page).open(await publishedFromBench(bench, titled("Gong")));
  await reader.type("north");
  expect(String(await reader.download(() => reader.send("transcript")))).toContain("\n> north\n");
});

test("a game keeps its saves when it gains an IFID, and then when it is renamed", async ({ bench, page }) => {
  const ifid = 'ifid: "6F1B0C1E-8D5A-4C57-9E0B-2A7D3F4C5B6A"';
  const first = await publishedFromBench(bench, titled("Gong"), "first.html");
  const second = await publishedFromBench(bench, titled("Gong", ifid), "second.html");
  const renamed = await publishedFromBench(bench, titled("Bell", ifid), "renamed.html");
  const reader = await new Reader(page).open(first);
  await reader.type("north", "save yard", "north");
  await reader.open(second);
  await expect(reader.status).toContainText("Secret Garden");
  await expect(await reader.type("restore yard")).toContainText("Restored");
  await reader.open(renamed);
  await reader.choose(/^Saves/);
  await expect(page.getByRole("button", { name: /^Restore yard/ })).toHaveCount(1);
  await reader.button("Restore yard").click();
  await expect(reader.last).toContainText("Restored");
});

test("Publish tells of a failing transcript, and not of a guest", async ({ bench, page }) => {
  await publishedFromBench(bench, { ...titled("Gong"), "a.transcript": ";; world: world.rhai\n> 1 + 1\n3\n" });
  await expect(page.getByRole("status")).toContainText("web site. It fails 1 transcript. The log says why.");
});

test("starting play undoes nothing in the log", async ({ bench }) => {
  await bench.open("empty");
  await bench.load("hall.rhai", HALL);
  await bench.button("Play").click();
  await expect(bench.button("Leave play")).toBeVisible();
  await expect(bench.log.locator(".undone")).toHaveCount(0);
  await bench.type("north", "undo");
  await expect(bench.log.locator(".undone")).toHaveCount(1);
});
