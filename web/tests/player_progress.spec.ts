import { expect, type Page } from "@playwright/test";
import { test } from "./bench";
import { HALL, published, Reader } from "./reader";

const GAME = `${HALL} title_page("One");`;
const SECOND_EDITION = GAME.replace("1 / 0", '"Mended."');

async function secondTab(page: Page, path: string) {
  return new Reader(await page.context().newPage()).open(path);
}

test("a stale tab catches up, and never overwrites newer progress", async ({ page }) => {
  const path = published(GAME);
  const stale = await new Reader(page).open(path);
  const newer = await secondTab(page, path);
  await newer.type("take gong", "north", "save far");
  await expect(await stale.type("i")).toContainText("gong");
  await expect(stale.log).toContainText("caught up");
  await stale.type("north");
  await newer.page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(newer.status).toContainText("Secret Garden");
  await stale.type("restore far");
  await newer.open(path);
  await expect(newer.status).toContainText("Yard");
});

test("a tab that is overtaken in the middle of a turn keeps both games", async ({ page }) => {
  const path = published(GAME);
  const slow = await new Reader(page).open(path);
  await slow.send("pull gong");
  await expect(page.getByRole("status")).toContainText("Who rings?");
  const quick = await secondTab(page, path);
  await quick.type("north");
  await expect(await slow.type("Bo")).toContainText("From a second tab");
  await expect(slow.status).toContainText("Yard");
  await slow.type("restore from a second tab");
  await expect(slow.status).toContainText("Hall");
});

test("a tab with the old edition leaves the new one's progress alone", async ({ page }) => {
  const old = await new Reader(page).open(published(GAME));
  const path = published(SECOND_EDITION);
  const current = await secondTab(page, path);
  await current.type("north");
  await expect(await old.type("take gong")).toContainText("From a second tab");
  await current.open(path);
  await expect(current.status).toContainText("Yard");
});

test("undo stops at a new edition, and every restart keeps its game", async ({ page }) => {
  const reader = await new Reader(page).open(published(GAME));
  await reader.type("north", "north");
  const path = published(SECOND_EDITION);
  await reader.open(path);
  await reader.open(path);
  await expect(reader.button("Undo")).toBeDisabled();
  await expect(await reader.type("undo")).toContainText("nothing to undo");
  await expect(reader.status).toContainText("Secret Garden");
  await reader.type("restart", "north", "restart", "restore Before restarting");
  await expect(reader.status).toContainText("Secret Garden");
  await reader.type("restore Before restarting (2)");
  await expect(reader.status).toContainText("Yard");
});

test("a restore finds the right save, describes the room and names no inner file", async ({ page }) => {
  const reader = await new Reader(page).open(published(GAME));
  await reader.type("save Tower", "north", "save tower", "north");
  await expect((await reader.type("restore Tower")).getByRole("heading")).toHaveText("Hall");
  await expect((await reader.type("restore tower")).getByRole("heading")).toHaveText("Yard");
  await expect((await reader.type("undo")).getByRole("heading")).toHaveText("Hall");
  await expect(await reader.type("restore TOWER")).toContainText("more than one");
  await page.locator("input[type=file]").setInputFiles({ name: "cut.json", mimeType: "", buffer: Buffer.from("{") });
  await expect(reader.last).toContainText("does not fit");
  await expect(reader.log).not.toContainText(".resumed");
});

test("lines wait their turn while the engine starts, and answer its questions in order", async ({ page }) => {
  await page.addInitScript(() => {
    const compile = WebAssembly.compile;
    const released = new Promise((resolve) => addEventListener("release", resolve));
    WebAssembly.compile = (bytes) => released.then(() => compile(bytes));
  });
  const reader = new Reader(page);
  await page.goto(`file://${published(GAME)}`);
  for (const line of ["pull gong", "Bo", "north"]) await reader.send(line);
  await expect(page.locator(".waiting")).toHaveText(["pull gong", "Bo", "north"]);
  await page.evaluate(() => dispatchEvent(new Event("release")));
  await expect(reader.status).toContainText("Yard");
  await expect(reader.log).toContainText("Hello, Bo");
});

for (const isGranted of [true, false]) {
  test(`it asks for lasting storage, and ${isGranted ? "is quiet if granted" : "warns if refused"}`, async ({
    page,
  }) => {
    await page.addInitScript((answer) => {
      const storage = { persisted: () => Promise.resolve(false), persist: () => Promise.resolve(answer) };
      Object.defineProperty(navigator, "storage", { value: storage });
    }, isGranted);
    const reader = await new Reader(page).open(published(GAME));
    await reader.type("look", "i", "take gong", "north", "south");
    const warning = page.getByText("after a week");
    await expect(warning).toHaveCount(isGranted ? 0 : 1);
    if (isGranted) return;
    expect(String(await reader.download(() => reader.button("Keep a copy").click()))).toContain("askworld-save");
    await reader.button("Dismiss").click();
    await expect(warning).toHaveCount(0);
    await reader.choose(/^Saves/);
    await expect(warning).toBeVisible();
  });
}

test("progress whose commands no longer replay comes back from its save", async ({ page }) => {
  const path = published(GAME);
  const reader = await new Reader(page).open(path);
  await reader.type("north");
  await page.evaluate(async () => {
    const done = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('askworld game ["One",null]'));
    const store = database.transaction("kept", "readwrite").objectStore("kept");
    const stored = JSON.stringify(await done(store.get("progress")));
    await done(store.put(JSON.parse(stored.replace('"command","text":"north"', '"line","text":":nope"')), "progress"));
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
  });
  await reader.open(path);
  await expect(reader.last).toContainText("Where you left off");
  await expect(reader.status).toContainText("Yard");
});
