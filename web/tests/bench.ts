// The workbench as a test drives it. Any test fails on an uncaught error, or a request to another site.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const project = fileURLToPath(new URL("../..", import.meta.url));

export const BINARY = process.env.ASKWORLD ?? `${project}target/debug/askworld`;

/** Runs the command line, which `cargo build` has made. */
export function askworld(args: string[], input = "", cwd = project) {
  return execFileSync(BINARY, args, { input, cwd, encoding: "utf8" });
}

export async function seriousFaults(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter((it) => it.impact === "serious" || it.impact === "critical");
  return serious.map((it) => `${it.id}: ${it.nodes[0]?.html}`);
}

export class Bench {
  readonly prompt;
  readonly log;
  readonly code;

  constructor(readonly page: Page) {
    this.prompt = page.getByLabel("Prompt", { exact: true });
    this.log = page.getByRole("log");
    this.code = page.locator(".cm-content");
  }

  get last() {
    return this.log.locator(".exchange").last();
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async visit(address = "./") {
    await this.page.goto(address);
    await expect(this.log).toContainText("Opened");
    await this.settle();
  }

  async settle() {
    await expect(this.button("Stop")).toHaveCount(0);
  }

  async send(line: string) {
    await this.prompt.fill(line);
    await this.prompt.press("Enter");
  }

  async type(...lines: string[]) {
    for (const line of lines) {
      await this.send(line);
      await expect(this.log.locator(".input").last()).toContainText(line.split("\n").at(-1) ?? "");
      await this.settle();
    }
    return this.last;
  }

  async panel(name: string) {
    const tab = this.page.getByRole("navigation").getByRole("button", { name, exact: true });
    if ((await tab.getAttribute("aria-pressed")) !== "true") await tab.click();
    return this.page.getByRole("region", { name, exact: true });
  }

  async choose(menu: string, item: string | RegExp) {
    await this.button(menu).click();
    await this.page.getByRole("group", { name: menu }).getByRole("button", { name: item }).first().click();
  }

  async open(world: string) {
    await this.choose("Worlds", world);
    await expect(this.log).toContainText(`Opened ${world}.`);
    await this.settle();
  }

  async upload(files: Record<string, string | Buffer>) {
    const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
    await this.page.locator("input[type=file]").setInputFiles(chosen);
  }

  async load(name: string, text: string) {
    await this.upload({ [name]: text });
    await expect(this.page.getByLabel("File", { exact: true })).toHaveValue(name);
    await this.type(`:load ${name}`);
  }

  async edit(text: string) {
    await this.code.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async download(menu: string, item: string) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.choose(menu, item)]);
    return readFileSync(await file.path());
  }

  /** Once the browser holds `text`, a reload cannot overtake the write. */
  async reloadOnceStored(text: string) {
    await expect.poll(() => this.page.evaluate(storedText)).toContain(text);
    await this.page.reload();
    await expect(this.prompt).toBeVisible();
    await this.settle();
  }
}

export async function storedText() {
  const done = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const texts = (await indexedDB.databases()).map(async ({ name = "" }) => {
    const database = await done(indexedDB.open(name));
    const stores = [...database.objectStoreNames].map((it) => done(database.transaction(it).objectStore(it).getAll()));
    const text = JSON.stringify(await Promise.all(stores));
    database.close();
    return text;
  });
  return (await Promise.all(texts)).join();
}

export const test = base.extend<{ bench: Bench; watchful: void }>({
  watchful: [
    async ({ page, baseURL }, use) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on(
        "request",
        (it) => /^(blob|data|file):/.test(it.url()) || it.url().startsWith(String(baseURL)) || faults.push(it.url()),
      );
      await use();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  bench: async ({ page }, use) => {
    const bench = new Bench(page);
    await bench.visit();
    await use(bench);
  },
});

export const BARD = `class("bard", "person", #{ verses: 0 });
fn bard.sing() { this.verses += 1; this.say("la"); this.verses }
fn bard.say(words) { super.say(words + "!") }
install_object(make_bard("bo"), the("green"));
`;
