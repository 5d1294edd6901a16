// A published game as a test drives it.

import { expect, type Page } from "@playwright/test";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { askworld, test, type Bench } from "./bench";

export const HALL = `story("you");
class("gong", "thing");
fn gong.instead_of_push(action) { 1 / 0 }
fn gong.instead_of_pull(action) { "Hello, " + read_line("Who rings? ") }
let hall = make_place("Hall");
can_go_both_ways(hall, "north", "south", make_place("Yard"));
can_go(the("Yard"), "north", make_place("Secret Garden"));
install_object(make_person("hero"), hall);
install_object(make_gong("gong"), hall);
`;

/** Publishes a built-in world, or a script, and answers the page's path. */
export function published(world: string, page = "game.html", style = "") {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/game.rhai`, world);
  writeFileSync(`${folder}/look.css`, style);
  askworld(["publish", world.includes(";") ? "game.rhai" : world, "-o", page], "", folder);
  return `${folder}/${page}`;
}

/** Publishes files that have a `world.rhai` with the workbench's own player, and answers the page's path. */
export async function publishedFromBench(bench: Bench, files: Record<string, string | Buffer>, page = "game.html") {
  await bench.upload(files);
  await expect(bench.code).toContainText(String(files["world.rhai"]).split("\n")[0] ?? "");
  await expect(bench.log).toContainText("Opened world.rhai");
  await bench.settle();
  const path = test.info().outputPath(page);
  writeFileSync(path, await new Reader(bench.page).download(() => bench.button("Publish").click()));
  return path;
}

export class Reader {
  readonly log;
  readonly prompt;
  readonly status;

  constructor(readonly page: Page) {
    this.log = page.getByRole("log");
    this.prompt = page.getByLabel("Prompt");
    this.status = page.getByRole("navigation", { name: "Status" });
  }

  get last() {
    return this.log.locator(".passage").last();
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open(path: string) {
    await this.page.goto(pathToFileURL(path).href);
    await this.settle();
    return this;
  }

  async settle() {
    await expect(this.prompt).toBeVisible();
    await expect(this.page.locator(".stop")).toHaveCount(0);
  }

  async send(line: string) {
    await this.prompt.fill(line);
    await this.prompt.press("Enter");
  }

  async type(...lines: string[]) {
    for (const line of lines) {
      await this.send(line);
      await this.settle();
    }
    return this.last;
  }

  /** An exit is one tap. Any other command is under the first thing that it names. */
  async tap(...commands: string[]) {
    for (const command of commands) {
      if (!command.startsWith("go ")) await this.button(command.replace(/^\w+ | with .*/g, "")).tap();
      await this.button(command.replace(/^go /, "")).tap();
      await expect(this.last).toContainText(command);
      await this.settle();
    }
  }

  async choose(item: string | RegExp) {
    await this.button("Menu").click();
    await this.page.getByRole("group", { name: "Menu" }).getByRole("button", { name: item }).click();
  }

  async download(start: () => Promise<void>) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return readFileSync(await file.path());
  }
}
