// What the released pages stored must open for good. The files in `released` are their IndexedDB, as captured from
// Chromium, and a link that they made. Add to them, and never change one.

import { expect, type Page } from "@playwright/test";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { askworld, BARD, Bench, test } from "./bench";

/** A released page has one store to a database. */
interface Database {
  name: string;
  version: number;
  store: string;
  records: { key: string; value: unknown }[];
}

const RELEASED = fileURLToPath(new URL("released/", import.meta.url));

/** Fills the storage of the page's origin. */
async function store(page: Page, capture: string) {
  await page.evaluate(
    async (json) => {
      for (const { name, version, store, records } of JSON.parse(json) as Database[]) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
          const made = request.result.createObjectStore(store);
          for (const { key, value } of records) made.put(value, key);
        };
        await new Promise((resolve) => (request.onsuccess = resolve));
        request.result.close();
      }
    },
    readFileSync(RELEASED + capture, "utf8"),
  );
}

async function openDesk(page: Page, capture: string, address = "./") {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("blank");
  await store(page, capture);
  const bench = new Bench(page);
  await bench.visit(address);
  return bench;
}

/** Publishes `world` with today's player, over the page that a released one was at. */
async function openGame(page: Page, capture: string, world: string) {
  const path = test.info().outputPath("game.html");
  writeFileSync(path, "");
  await page.goto(pathToFileURL(path).href);
  await store(page, capture);
  askworld(["publish", world, "-o", path], "", RELEASED);
  await page.reload();
  const log = page.getByRole("log");
  const prompt = page.getByLabel("Prompt", { exact: true });
  const type = async (line: string) => {
    await prompt.fill(line);
    await prompt.press("Enter");
    await expect(log).toContainText(line);
    await expect(page.getByRole("button", { name: "Stop", exact: true })).toHaveCount(0);
  };
  return { log, type, status: page.getByRole("navigation", { name: "Status" }) };
}

test("a released desk has its files, log, history, world and undone step", async ({ page }) => {
  const bench = await openDesk(page, "desk.json");
  await expect(bench.code).toContainText("fn bard.sing()");
  await expect(bench.log).toContainText("alyssa-p-hacker moves from green to bart-statue");
  await bench.prompt.press("ArrowUp");
  await expect(bench.prompt).toHaveValue(":undo");
  await expect(await bench.type(":redo", "ask bo sing")).toContainText(/la!\s*4/);
  await expect(await bench.type("ask alyssa location")).toContainText("bart-statue");
  await bench.reloadOnceStored("ask alyssa location");
  await expect(await bench.type("ask bo sing")).toContainText(/la!\s*5/);
  await page.getByLabel("File", { exact: true }).selectOption("notes.rhai");
  await expect(bench.code).toHaveText("// Not loaded: café.");
});

test("an object in a released desk's log never leads to another object", async ({ page }) => {
  const bench = await openDesk(page, "desk.json");
  await expect(bench.log).toContainText("#<bard bo>");
  // Its id has changed since, so it may be plain text.
  for (const link of await bench.log.getByRole("button", { name: "bo", exact: true }).all()) {
    await link.click();
    await expect(await bench.panel("Inspector")).toContainText("bard › person");
  }
});

for (const capture of ["desk.json", "desk_with_save.json"]) {
  test(`the file that was loaded in the released ${capture} is still loaded`, async ({ page }) => {
    const bench = await openDesk(page, capture);
    await bench.edit(BARD.replace('"la"', '"hum"'));
    await expect(await bench.type("ask bo sing")).toContainText(/hum!\s*3/);
  });
}

test("a released desk whose journal gave way to a save goes on", async ({ page }) => {
  const bench = await openDesk(page, "desk_with_save.json");
  await expect(await bench.type("n * 2")).toContainText("222");
  await expect(await bench.type("ask bo sing")).toContainText(/la!\s*3/);
});

test("the dice of a released desk fall as they did", async ({ page }) => {
  const bench = await openDesk(page, "desk_after_ticks.json");
  const whereabouts = /\["alyssa.*\]/.exec(await bench.log.innerText())?.[0];
  await bench.type('objects("person").map(|it| `${it.name()}@${it.location().name()}`)');
  await expect(bench.last).toContainText(String(whereabouts));
});

for (const [capture, move, expected] of [
  ["desk_in_omok.json", "9 8", /O plays 9 8.*3\| \. \. X .*8\|( \.){7} O\(O\)/s],
  ["desk_in_rps.json", "rock", /Won 2, lost 0, tied 1|Won 1, lost 1, tied 1|Won 1, lost 0, tied 2/],
  ["desk_in_scrabble.json", "pass", /8 = \. \. B E C A P.*your rack: IKNOSTU/s],
  ["desk_in_story.json", "drop gong. south", /You drop the gong.*Hall/s],
] as const) {
  test(`the game in the released ${capture} goes on`, async ({ page }) => {
    const bench = await openDesk(page, capture);
    await expect(await bench.type(move)).toContainText(expected);
  });
}

test("a released link opens with its file loaded, beside a released desk", async ({ page }) => {
  const bench = await openDesk(page, "desk_in_rps.json", readFileSync(`${RELEASED}link.txt`, "utf8").trim());
  await expect(bench.code).toContainText("fn bard.sing()");
  await expect(await bench.type("ask bo sing")).toContainText(/la!\s*1/);
  await bench.choose("Desks", /^My desk/);
  await expect(bench.log).toContainText("your paper against rock");
});

test("a released player's progress and named saves go on in today's", async ({ page }) => {
  const { log, status, type } = await openGame(page, "game_tower.json", "tower.rhai");
  await expect(log).toContainText("You drop the gong.");
  await expect(status).toContainText("Yard");
  await type("get gong");
  await expect(log).toContainText(/get gong\s*You take the gong/);
  // The released player kept names that differ only in case as two saves.
  for (const [name, place] of Object.entries({ Tower: "Turret", tower: "Hall", Outside: "Yard" })) {
    await type(`restore ${name}`);
    await expect(status).toContainText(place);
  }
  await type("inventory");
  await expect(log).toContainText(/inventory.*gong/s);
});

test("a built-in game from a released player can still be won", async ({ page }) => {
  const { log, status, type } = await openGame(page, "game_cloak.json", "cloak");
  await expect(status).toContainText("Foyer");
  await type("restore hung");
  await expect(status).toContainText("Cloakroom");
  await type("e. s. read message");
  await expect(log).toContainText("You have won");
});
