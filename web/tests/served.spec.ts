// The pages of `askworld serve`, against a real server on loopback.

import { test as base, expect, type BrowserContextOptions, type Page } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { Bench, BINARY, project, seriousFaults } from "./bench";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

class Server {
  readonly folder = mkdtempSync(`${tmpdir()}/askworld-served-`);
  links = { url: "http://127.0.0.1:0/", code: "", host_code: "" };
  private process?: ChildProcess;

  /** After the first time, it takes the same port. */
  async start() {
    const options = ["--listen", new URL(this.links.url).host, "--data", `${this.folder}/x.db`, "--tick", "0.5"];
    const started = spawn(BINARY, ["serve", "campus", ...options, "--json"], {
      env: { ...process.env, ASKWORLD_LIBRARY: project },
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = started;
    const [line] = (await once(createInterface(started.stdout), "line")) as [string];
    this.links = JSON.parse(line) as typeof this.links;
  }

  async kill() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  address(path: string) {
    return new URL(path, this.links.url).href;
  }
}

interface Fixtures {
  server: Server;
  /** Opens a page of the server in a browser of its own. */
  visit: (path: string, options?: BrowserContextOptions) => Promise<Bench>;
  join: (name: string, options?: BrowserContextOptions) => Promise<Bench>;
}

const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.kill();
    rmSync(server.folder, { recursive: true });
  },
  visit: async ({ browser, server }, use) => {
    const pages: Page[] = [];
    const faults: string[] = [];
    await use(async (path, options) => {
      const page = await (await browser.newContext(options)).newPage();
      pages.push(page);
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (it) => it.text().includes("Content Security Policy") && faults.push(it.text()));
      page.on("dialog", (it) => void it.accept());
      await page.goto(server.address(path));
      return new Bench(page);
    });
    for (const page of pages) await page.context().close();
    expect(faults).toEqual([]);
  },
  join: async ({ server, visit }, use) => {
    await use(async (name, options) => {
      const player = await visit(`#code=${server.links.code}`, options);
      await player.page.getByLabel("Your name").fill(name);
      await player.button("Join").click();
      await expect(player.page.getByRole("group", { name: "Go", exact: true })).toBeVisible();
      return player;
    });
  },
});

async function expectWellMade(page: Page) {
  expect(await seriousFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}

test("two players hear each other, one on a phone, and markup stays text", async ({ join }) => {
  const ann = await join("ann", PHONE);
  const bo = await join("bo");
  expect(ann.page.url()).not.toContain("#");
  await ann.button("Say").tap();
  await ann.page.keyboard.type("<b>hi</b> [there](http://example.invalid)\n");
  await expect(bo.log).toContainText("<b>hi</b> [there](http://example.invalid)");
  await expect(bo.log.locator("b, a")).toHaveCount(0);
  await bo.send("whisper ann psst");
  await expect(ann.log).toContainText("Psst");
  await expectWellMade(ann.page);
});

test("a wrong code is refused, and one's own link works on another device", async ({ server, visit }) => {
  const ann = await visit("#code=wrong", PHONE);
  await ann.page.getByLabel("Your name").fill("ann");
  await ann.button("Join").click();
  await expect(ann.page.getByRole("alert")).toBeVisible();
  await expectWellMade(ann.page);
  await ann.page.getByLabel("Join code").fill(server.links.code);
  await ann.button("Join").click();
  await ann.choose("Menu", /Use another device/);
  const laptop = await visit(await ann.page.getByLabel("Link", { exact: true }).inputValue());
  await expect(laptop.page.getByRole("navigation")).toContainText("ann");
});

test("a reload and a restart of the server lose nothing", async ({ server, join }) => {
  const ann = await join("ann");
  await ann.send("say before");
  await expect(ann.log.locator("p:not(.command)", { hasText: "before" })).toHaveCount(1);
  await ann.page.reload();
  await expect(ann.log).toContainText("say before");
  await server.kill();
  await expect(ann.page.getByText("Trying again")).toBeVisible();
  await ann.send("say after");
  await expect(ann.log).toContainText("not sent");
  await expect(ann.prompt).toHaveValue("say after");
  await server.start();
  await expect(ann.page.getByText("Trying again")).toHaveCount(0);
  await ann.prompt.press("Enter");
  await expect(ann.log.locator("p:not(.command)", { hasText: "After" })).toHaveCount(1);
  await expect(ann.log.getByText("say before", { exact: true })).toHaveCount(1);
});

test("Omok is played by taps", async ({ join }) => {
  const ann = await join("ann", PHONE);
  const bo = await join("bo", PHONE);
  await ann.choose("Games", /Challenge to Omok/);
  await ann.page.keyboard.type("bo\n");
  await bo.button(/^accept/i).tap();
  for (const { page } of [ann, bo]) await expect(page.getByRole("grid")).toBeVisible();
  await ann.page.getByRole("gridcell").nth(20).tap();
  await expect(bo.page.locator(".stone")).toHaveCount(1);
  await bo.page.getByRole("gridcell").nth(21).tap();
  await expect(ann.page.locator(".stone")).toHaveCount(2);
  await expectWellMade(ann.page);

  const exits = ann.page.getByRole("group", { name: "Go", exact: true });
  await expect(ann.button("Close")).toHaveCount(0);
  await ann.button("Show exits and things").tap();
  await expect(exits).toBeVisible();
  await ann.button("Hide exits and things").tap();
  await bo.button("Resign").tap();
  await ann.button("Close").tap();
  await expect(ann.page.getByRole("grid")).toHaveCount(0);
  await expect(exits).toBeVisible();
});

test("a page that has had all its answers keeps its socket", async ({ server, visit, join }) => {
  const host = await visit(`host#key=${server.links.host_code}`);
  await host.button("Pause").click();
  const ann = await join("ann");
  let sockets = 0;
  ann.page.on("websocket", () => (sockets += 1));
  await ann.page.clock.install();
  await ann.page.reload();
  await expect(ann.page.getByRole("group", { name: "Go", exact: true })).toBeVisible();
  // The page must not be waiting for an answer when its clock jumps.
  await ann.page.waitForTimeout(1000);
  await ann.page.clock.fastForward(30_000);
  await ann.send("say still here");
  await expect(ann.log.locator("p:not(.command)", { hasText: "Still here" })).toHaveCount(1);
  expect(sockets).toBe(1);
});

test("the host works the clock, and looks after the members", async ({ server, visit, join }) => {
  const ann = await join("ann");
  const host = await visit(`host#key=${server.links.host_code}`, { viewport: { width: 1280, height: 720 } });
  const section = (name: string) => host.page.getByRole("region", { name, exact: true });
  await expect(section("Join")).toContainText(server.links.code);
  await expect(host.button(/^ann, at /)).toBeVisible();
  expect(host.page.url() + (await host.page.content())).not.toContain(server.links.host_code);

  await host.button("Pause").click();
  await expect(section("Map")).toContainText("paused");
  const overflow = (it: Element) => Math.max(it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight);
  await expect.poll(() => section("Map").locator(".chart").evaluate(overflow)).toBe(0);
  const tick = Number(/Tick (\d+)/.exec(await section("Map").innerText())?.[1]);
  await host.button("Step").click();
  await expect(section("Map")).toContainText(`Tick ${tick + 1},`);
  await host.send("6 * 7");
  await expect(host.log).toContainText("42");
  await host.page.getByLabel("Announcement").fill("Five minutes left");
  await host.button("Announce").click();
  await expect(ann.log).toContainText("Five minutes left");
  await ann.send("say hello");
  await expect(section("Said")).toContainText("typed by ann");
  await host.button("Mute ann").click();
  await expect(section("Members")).toContainText("muted");
  await expectWellMade(host.page);

  const download = host.page.waitForEvent("download");
  await host.button("Download the save").click();
  expect((await download).suggestedFilename()).toMatch(/\.json$/);
  await host.button("Change the code").click();
  await expect(section("Join")).not.toContainText(server.links.code);
  await host.button("New link for ann").click();
  await expect(ann.button("Join")).toBeVisible();
  await ann.page.goto(await host.page.getByLabel("Link", { exact: true }).inputValue());
  await expect(ann.prompt).toBeVisible();
  await host.button("Close").click();
  await host.button("Remove ann").click();
  await expect(ann.button("Join")).toBeVisible();

  await host.page.reload();
  await host
    .button(/^Rewind to/)
    .last()
    .click();
  await expect(section("Map")).toContainText("Tick 0,");
});

test("the host follows a lesson, whose character is then sent in", async ({ server, visit, join }) => {
  const ann = await join("ann");
  const bench = new Bench(await ann.page.context().newPage());
  await bench.visit(server.address("workbench#lesson=10"));
  const host = await visit(`host#key=${server.links.host_code}`);
  const course = host.page.getByRole("region", { name: "Course" });
  await expect(course).toContainText("ann A character with a mind: Move in 0 of");
  await expect(course).not.toContainText("Commonest errors");
  await bench.edit("make_reportr();");
  await bench.button("Check my code").click();
  await expect(course.getByRole("list", { name: "Commonest errors" })).toContainText(/reportr.*1 student: ann/);
  await bench.edit(readFileSync(`${project}src/course/lessons/10-mind/model.rhai`, "utf8"));
  await bench.button("Check my code").click();
  await expect(course).toContainText("Remember who did it 3 of");
  await expectWellMade(host.page);

  const panel = await bench.panel("Class");
  await bench.button("Send to class").click();
  await expect(panel).toContainText("Loaded 1 script");
  await expect(host.button(/^scoop, at /)).toBeVisible();
});

test("a student goes from the player's page to a character in the shared world", async ({ server, visit, join }) => {
  const ann = await join("ann");
  const opened = ann.page.context().waitForEvent("page");
  await ann.page.getByRole("link", { name: "Workbench" }).click();
  const bench = new Bench(await opened);
  const panel = bench.page.getByRole("region", { name: "Class", exact: true });
  await expect(bench.page.getByLabel("As a guest")).toBeChecked();
  await bench.button("Send to class").click();
  await expect(panel).toContainText("Loaded 1 script");
  await bench.page.getByRole("radio", { name: "Ask" }).check();
  await bench.page
    .getByLabel("Class prompt")
    .fill('let it = the("ann-bot"); it.move_to(the("ann").location()); it.say("Boo")');
  await bench.page.keyboard.press("Enter");
  await expect(ann.log.locator(".from-guest", { hasText: "Boo" })).toContainText("by ann’s code");

  await bench.edit("// broken\nlet x = ;");
  await bench.button("Send to class").click();
  await panel.getByRole("button", { name: "Go to ann.rhai:2" }).first().click();
  await expect(bench.code).toBeFocused();
  await panel.getByText("Versions sent").click();
  await bench.button("Go back to version 1").click();
  await bench.button("Put its files in the editor").click();
  await expect(bench.code).toContainText("wanderer");
  await expectWellMade(bench.page);

  await bench.button("Send afresh").click();
  await expect(panel.getByRole("status")).toContainText("1 script");
  const host = await visit(`host#key=${server.links.host_code}`);
  await host
    .button(/^Rewind to/)
    .last()
    .click();
  await expect(panel).toContainText("rewound");
  await expect(panel.getByRole("status")).toBeEmpty();
});
