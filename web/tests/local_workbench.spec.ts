// `askworld workbench` on a real folder, and the site offline, against real servers on loopback.

import { test as base, expect, type Page } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, extname } from "node:path";
import { createInterface } from "node:readline";
import { Bench, BINARY, project, storedText } from "./bench";

/** A scratch folder, and one server at a time, always on the same port. */
class Machine {
  readonly root = mkdtempSync(`${tmpdir()}/askworld-local-`);
  private port = "0";
  private process?: ChildProcess;

  workbench(folder: string) {
    return this.start(["workbench", folder, "--port", this.port]);
  }

  serve() {
    return this.start(["serve", "campus", "--listen", `127.0.0.1:${this.port}`, "--data", "class.db"]);
  }

  private async start(args: string[]) {
    await this.stop();
    const started = spawn(BINARY, [...args, "--json"], { cwd: this.root, stdio: ["ignore", "pipe", "inherit"] });
    this.process = started;
    const [line] = (await once(createInterface(started.stdout), "line")) as [string];
    const { url } = JSON.parse(line) as { url: string };
    this.port = new URL(url).port;
    return url;
  }

  async stop() {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  write(path: string, text: string | Buffer) {
    mkdirSync(dirname(`${this.root}/${path}`), { recursive: true });
    writeFileSync(`${this.root}/${path}`, text);
  }

  read(path: string) {
    return readFileSync(`${this.root}/${path}`, "utf8");
  }

  names(folder: string) {
    return readdirSync(`${this.root}/${folder}`).sort();
  }

  stamps(folder: string) {
    return this.names(folder).map((it) => `${it} ${statSync(`${this.root}/${folder}/${it}`).mtimeMs}`);
  }
}

const test = base.extend<{ machine: Machine; bench: Bench }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  machine: async ({}, use) => {
    const machine = new Machine();
    await use(machine);
    await machine.stop();
    rmSync(machine.root, { recursive: true });
  },
  bench: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    await use(new Bench(page));
    expect(faults).toEqual([]);
  },
});

/** A link that differs only after `#` makes the page load itself again. */
async function follow(page: Page, link: string) {
  await Promise.all([page.waitForEvent("load"), page.goto(link)]);
}

test("a served folder opens untouched, and follows its desk both ways", async ({ bench, page, machine }) => {
  machine.write("a/world.rhai", "fn luck() {\r\n111 }\r\n");
  machine.write("a/old #1.rhai", Buffer.from("// caf\xe9", "latin1"));
  machine.write("a/notes.txt", "mine");
  const before = machine.stamps("a");
  await bench.visit(await machine.workbench("a"));
  await expect(await bench.type("luck() * 3")).toContainText("333");
  await bench.reloadOnceStored("333");
  machine.write("a/new.rhai", "// from the disk");
  await expect.poll(() => page.evaluate(storedText)).toContain("from the disk");
  expect(machine.stamps("a")).toEqual(expect.arrayContaining(before));

  await bench.edit("fn luck() { 222 }");
  await expect.poll(() => machine.read("a/world.rhai")).toContain("222");
  await bench.upload({ "a:b.rhai": "// here", "data.csv": "1", "z.rhai": "// z" });
  await expect.poll(() => machine.names("a")).toEqual(["new.rhai", "notes.txt", "old #1.rhai", "world.rhai", "z.rhai"]);
  await page.getByLabel("File", { exact: true }).selectOption("old #1.rhai");
  await expect(bench.code).toContainText("café");
  await bench.button("Delete").click();
  await expect.poll(() => machine.names("a")).not.toContain("old #1.rhai");
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("edits wait for their own folder's server, even in a broken world", async ({ bench, page, machine }) => {
  machine.write("a/world.rhai", "fn luck( {");
  machine.write("b/assignment.md", "# Stalls");
  machine.write("b/world.rhai", "// b");
  await page.goto(await machine.workbench("a"));
  await expect(bench.code).toContainText("luck");
  await machine.stop();
  await bench.edit("fn luck( { 444");
  await expect(page.getByRole("alert")).toContainText("this browser keeps your edits");
  await expect.poll(() => page.evaluate(storedText)).toContain("444");

  const other = await machine.workbench("b");
  await expect(page.getByRole("alert")).toContainText("out of date");
  await follow(page, other);
  await expect(page.getByRole("region", { name: "Assignment", exact: true })).toContainText("Stalls");

  machine.write("a/world.rhai", "fn luck() { 555 }");
  await follow(page, await machine.workbench("a"));
  await expect.poll(() => machine.names("a")).toEqual(["world-2.rhai", "world.rhai"]);
  expect(machine.read("a/world-2.rhai")).toContain("444");
  expect(machine.read("a/world.rhai")).toContain("555");
  expect(machine.names("b")).toEqual(["assignment.md", "world.rhai"]);
  expect(machine.read("b/world.rhai")).toBe("// b");
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  const untilKept = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

  test("the site works offline, and a new version leaves an open page whole", async ({ bench, page, context }) => {
    const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
    let version = "one";
    // Each version has a title and a player of its own, and the site has only the latest.
    const site = createServer(({ url = "" }, response) => {
      const path = url.replace("/course/", "") || "index.html";
      const type = types[extname(path)];
      try {
        const bytes = readFileSync(`${project}web/dist/${path.replace(`/${version}-player-`, "/player-")}`);
        const versioned = (text: string) =>
          text
            .replace("<title>askworld", `<title>${version}`)
            .replace(/player-[\w-]{8}\.html/g, `${version}-$&`)
            .replace(/index-[\w-]{8}\.js/g, (name) => `${name}?${version}`);
        response.writeHead(200, { "content-type": type ?? "text/plain", "cache-control": "no-store" });
        response.end(type ? versioned(bytes.toString()) : bytes);
      } catch {
        response.writeHead(404).end();
      }
    });
    site.prependListener("request", (request) => (request.url = request.url?.split("?")[0]));
    await once(site.listen(0, "127.0.0.1"), "listening");
    const address = `http://127.0.0.1:${(site.address() as AddressInfo).port}/course/`;
    const goOffline = () => site.close().closeAllConnections();
    try {
      await bench.visit(address);
      await untilKept(page);
      version = "two";
      const later = await context.newPage();
      expect(await (await later.goto(address))?.text()).toContain("<title>two");
      const isWaiting = async () => Boolean((await navigator.serviceWorker.getRegistration())?.waiting);
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await expect.poll(() => page.evaluate(isWaiting)).toBe(true);
      await later.close();
    } finally {
      goOffline();
    }
    await bench.open("scrabble");
    await Promise.all([page.waitForEvent("download"), bench.button("Publish").click()]);
    await follow(page, `${address}#lesson=1`);
    await expect(page.getByRole("region", { name: "Assignment", exact: true })).toBeVisible();
    await expect(await bench.type("111 * 3")).toContainText("333");
  });

  test("the worker leaves the folder alone, and gives way to a class's server", async ({ bench, page, machine }) => {
    machine.write("a/world.rhai", "// a");
    await bench.visit(await machine.workbench("a"));
    await untilKept(page);
    expect((await page.waitForResponse("**/folder")).fromServiceWorker()).toBe(false);
    await machine.stop();
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("has stopped");

    const link = await machine.serve();
    await page.goto("about:blank");
    expect(await (await page.goto(link))?.text()).toContain("assets/join-");
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length))
      .toBe(0);
  });
});
