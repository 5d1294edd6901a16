// A story's Markdown, pictures and sounds, on both pages.

import { expect, type Page } from "@playwright/test";
import { unzipSync, zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { seriousFaults, test } from "./bench";
import { publishedFromBench, Reader } from "./reader";

const BOAT = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);
const OARS = Buffer.concat([
  Buffer.from("UklGRkQDAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YSADAAA=", "base64"),
  Buffer.alloc(800, 128),
]);
const COVER = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300"><path d="M0 0h600v300H0z" fill="#257"/>
<path d="M180 190h240l-50 50H230zM300 50v130h90z" fill="#eed"/></svg>`;

const WORLD = `title_page("The Ferry", #{
    author: "Ann", headline: "A crossing", release: 2, language: "en-GB", cover: "cover.svg", markdown: true,
    opening: "It is *dim*, and **<b>cold</b>**. ![Oars](oars.wav)\\n\\nGo [up the bank](north), or read [us](https://example.org).",
});
story("you");
class("bell", "thing");
fn bell.instead_of_push(action) { narrate("![A small boat](boat.png) ![A sail](cover.svg) ![A gull](gu" + "ll.png)"); true }
fn bell.instead_of_pull(action) { narrate("![Splash](oars.wav)"); this.move_to(the("Bank")); true }
let jetty = make_place("Jetty");
can_go_both_ways(jetty, "north", "south", make_place("Bank"));
install_object(make_person("hero"), jetty);
install_object(make_bell("bell"), jetty);
`;

const FERRY = { "world.rhai": WORLD, "boat.png": BOAT, "oars.wav": OARS, "cover.svg": COVER };

async function expectMarkdown(game: Pick<Reader, "page" | "log" | "last" | "type" | "button">, where: string) {
  const { page, log } = game;
  await expect(log.locator("em")).toHaveText("dim");
  await expect(log.locator("strong")).toHaveText("<b>cold</b>");
  await expect(log.getByRole("link", { name: "us" })).toHaveAttribute("rel", "noopener noreferrer");
  await expect(game.button("Play the sound: Oars")).toBeVisible();
  await page.screenshot({ path: test.info().outputPath(`${where}_opening.png`) });
  await game.type("push bell");
  await expect(log.getByAltText("A small boat")).toHaveJSProperty("naturalWidth", 1);
  await expect(game.last).toContainText("A gull");
  await game.button("up the bank").press("Enter");
  await expect(game.last).toContainText(/north.*Bank/s);
  expect(await seriousFaults(page)).toEqual([]);
  await page.screenshot({ path: test.info().outputPath(`${where}.png`) });
}

test("the workbench's log sets a story's Markdown, and again after a reload", async ({ bench, page }) => {
  await bench.upload(FERRY);
  await expect(bench.log).toContainText("Opened world.rhai");
  await bench.button("Play").click();
  await expectMarkdown(bench, "log");
  await bench.reloadOnceStored("== Bank");
  await expect(page.getByAltText("A small boat")).toHaveJSProperty("naturalWidth", 1);
});

test("a published story has its title page and its Markdown", async ({ bench, page }) => {
  const reader = await new Reader(page).open(await publishedFromBench(bench, FERRY));
  await expect(page.locator(".story header")).toHaveText(/The Ferry\s*A crossing\s*by Ann\s*Release 2/);
  await expect(page.locator(".cover")).toHaveJSProperty("naturalWidth", 600);
  await expect(page.locator("html")).toHaveAttribute("lang", "en-GB");
  await expect(reader.log.locator("p", { hasText: "Go up the bank" })).toHaveText("Go up the bank, or read us.");
  await page.screenshot({ path: test.info().outputPath("desktop.png") });
  await page.setViewportSize({ width: 375, height: 667 });
  await expectMarkdown(reader, "phone");
});

/** Counts the sounds that have really started since the page was loaded. */
async function listen(page: Page) {
  await page.addInitScript(() => {
    const play = Reflect.get(HTMLMediaElement.prototype, "play");
    const counter = Object.assign(window, { heard: 0 });
    HTMLMediaElement.prototype.play = function () {
      return play.call(this).then(() => void counter.heard++);
    };
  });
  return () => page.evaluate(() => Reflect.get(window, "heard") as number);
}

test("a sound waits for a key, is heard once, and can be turned off", async ({ bench, page }) => {
  const path = await publishedFromBench(bench, FERRY);
  const heard = await listen(page);
  const reader = await new Reader(page).open(path);
  expect(await heard()).toBe(0);
  await page.keyboard.press("a");
  await expect.poll(heard).toBe(1);
  await reader.type("pull bell");
  await expect.poll(heard).toBe(2);
  await reader.open(path);
  await reader.type("undo", "redo", "undo");
  expect(await heard()).toBe(0);
  await reader.button("Play the sound: Splash").click();
  await expect.poll(heard).toBe(1);
  await reader.choose("Turn sound off");
  await reader.type("look");
  await reader.open(path);
  await expect(await reader.type("pull bell")).toContainText("Splash");
  await reader.choose("Turn sound on");
  expect(await heard()).toBe(0);
});

test("pictures and sounds come in a zip, are previewed, and leave with their own bytes", async ({ bench, page }) => {
  await bench.upload({ "art.zip": Buffer.from(zipSync({ "art/boat.png": BOAT, "art/oars.wav": OARS })) });
  await expect(page.getByAltText("art/boat.png")).toHaveJSProperty("naturalWidth", 1);
  await expect(bench.code).toHaveCount(0);
  const [file] = await Promise.all([page.waitForEvent("download"), bench.button("Download").click()]);
  expect(readFileSync(await file.path())).toEqual(BOAT);
  await page.getByLabel("File", { exact: true }).selectOption("art/oars.wav");
  await expect(page.locator("audio")).toHaveJSProperty("duration", 0.1);
  const zip = unzipSync(await bench.download("Files", "Download my files"));
  expect(Buffer.from(zip["art/oars.wav"] ?? [])).toEqual(OARS);
});

test("a real folder's pictures are read and written as bytes", async ({ bench, page }) => {
  await page.evaluate(
    async (bytes) => {
      const root = await navigator.storage.getDirectory();
      const folder = await root.getDirectoryHandle("ferry", { create: true });
      const stream = await (await folder.getFileHandle("boat.png", { create: true })).createWritable();
      await stream.write(new Uint8Array(bytes));
      await stream.close();
      Object.assign(window, { showDirectoryPicker: () => Promise.resolve(folder) });
    },
    [...BOAT],
  );
  await Promise.all([page.waitForEvent("load"), bench.choose("Files", /^Work on a folder/)]);
  await expect(bench.log).toContainText("Opened");
  await bench.panel("Editor");
  await expect(page.getByAltText("boat.png")).toHaveJSProperty("naturalWidth", 1);
  await bench.upload({ "oars.wav": OARS });
  const onDisk = async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("ferry");
    const file = await (await folder.getFileHandle("oars.wav")).getFile();
    return [...new Uint8Array(await file.arrayBuffer())];
  };
  await expect.poll(() => page.evaluate(onDisk).catch(() => [])).toEqual([...OARS]);
});
