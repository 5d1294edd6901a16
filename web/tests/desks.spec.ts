import { expect, type Page } from "@playwright/test";
import { BARD, Bench, seriousFaults, storedText, test } from "./bench";

const stored = (page: Page) => expect.poll(() => page.evaluate(storedText));
const binItem = (page: Page, text: string) => page.getByRole("dialog").getByRole("listitem").filter({ hasText: text });

test("a double click deletes one file, which is in the bin after a reload", async ({ bench, page }) => {
  await bench.upload({ "a.rhai": "// A.", "b.rhai": "// B." });
  await bench.button("Delete").dblclick();
  await expect(bench.code).toHaveText("// B.");
  await bench.reloadOnceStored('"deleted"');
  await bench.choose("Files", /^Bin/);
  expect(await seriousFaults(page)).toEqual([]);
  await binItem(page, "a.rhai").getByRole("button", { name: "Put back" }).click();
  await expect(bench.code).toHaveText("// A.");
});

test("Put back leaves newer work alone, and a file has earlier versions", async ({ bench, page }) => {
  await bench.upload({ "a.rhai": "// First." });
  await expect(bench.code).toHaveText("// First.");
  await bench.upload({ "a.rhai": "// Second." });
  await expect(bench.code).toHaveText("// Second.");
  await bench.edit("// Third.");
  await bench.button("Put back").click();
  await expect(page.getByRole("status")).toContainText("back as a-2.rhai");
  await page.getByLabel("File", { exact: true }).selectOption("a.rhai");
  await expect(bench.code).toHaveText("// Third.");
  await bench.button("Versions").click();
  await binItem(page, "Before an edit").getByRole("button", { name: "Go back to this" }).click();
  await expect(bench.code).toHaveText("// Second.");
  await bench.button("Versions").click();
  await page.getByRole("dialog").locator("summary").first().click();
  await expect(page.getByRole("dialog")).toContainText("// Third.");
});

test("a desk has a name and a date, and comes back from the bin", async ({ bench, page }) => {
  await bench.upload({ "a.rhai": "// Kept." });
  page.once("dialog", (dialog) => void dialog.accept("Week 1"));
  await bench.choose("Desks", "Rename this desk");
  await stored(page).toContain("Week 1");
  await bench.choose("Desks", "New desk");
  await expect(page.getByRole("banner")).toContainText("Desk 2: campus");
  await expect(page.getByRole("banner")).toContainText(/Week 1.*Changed .*20\d\d/);
  await bench.choose("Desks", "Delete Week 1");
  await bench.button("Dismiss").click();
  await bench.choose("Files", /^Bin/);
  await binItem(page, "Week 1").getByRole("button", { name: "Put back" }).click();
  await bench.button("Go to it").click();
  await expect(bench.code).toHaveText("// Kept.");
});

test("a world that was closed comes back from the bin", async ({ bench, page }) => {
  await bench.type("let kept = 111;", "ask alyssa go south");
  await bench.open("empty");
  await bench.type('make_place("attic")');
  await bench.button("Go back to it").click();
  await bench.choose("Files", /^Bin/);
  await expect(binItem(page, "with empty")).toBeVisible();
  await binItem(page, "with campus").getByRole("button", { name: "Put back" }).click();
  await bench.button("Go to it").click();
  await expect(page.getByRole("banner")).toContainText("My desk, earlier: campus");
  await expect(await bench.type("kept * 7")).toContainText("777");
});

test("a second tab copies nothing by opening, and a stale one overwrites nothing", async ({ bench, page, context }) => {
  await bench.load("bard.rhai", BARD);
  await stored(page).toContain(":load bard.rhai");
  const other = new Bench(await context.newPage());
  await other.visit();
  await other.page.getByLabel("File", { exact: true }).selectOption({ index: 3 });
  await bench.type("1111 * 3");
  await stored(page).toContain("3333");
  expect(await page.evaluate(storedText)).not.toContain("second tab");
  await other.upload({ "stale.rhai": "// Stale." });
  await expect(other.page.getByRole("status")).toContainText("Another tab");
  await bench.reloadOnceStored("// Stale.");
  await expect(page.getByRole("banner")).toContainText("My desk: campus");
  await expect(bench.log).toContainText("3333");
  await bench.type("1111 * 4");
  await other.reloadOnceStored("4444");
  await expect(other.code).toHaveText("// Stale.");
});

test("a tab that one comes back to takes up the other's work", async ({ bench, page, context }) => {
  await stored(page).toContain("Opened");
  const other = new Bench(await context.newPage());
  await other.visit();
  await other.type("let shared = 111;");
  await stored(page).toContain('"text":"let shared');
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(bench.log).toContainText("let shared");
  await expect(await bench.type("shared * 7")).toContainText("777");
  await stored(page).toContain('"777"');
  expect(await page.evaluate(storedText)).not.toContain("second tab");
});

for (const isGranted of [true, false]) {
  test(`a browser that ${isGranted ? "will" : "may not"} keep the work is asked, and believed`, async ({ page }) => {
    await page.addInitScript((isGranted) => {
      const persist = () => Promise.resolve(((document.title = "Asked"), isGranted));
      Object.defineProperty(navigator, "storage", { value: { persisted: () => Promise.resolve(false), persist } });
    }, isGranted);
    const bench = new Bench(page);
    await bench.visit();
    await bench.upload({ "a.rhai": "// A." });
    await expect(page).toHaveTitle("Asked");
    await expect(page.getByRole("note").filter({ hasText: "Safari" })).toHaveCount(isGranted ? 0 : 1);
  });
}

test("a real folder and its desk follow each other", async ({ page, browserName }) => {
  test.skip(browserName !== "chromium", "Only Chromium lets a page write to a folder.");
  // A test cannot work the system's dialog, so it picks the browser's private folder.
  await page.addInitScript(() => (window.showDirectoryPicker = () => navigator.storage.getDirectory() as never));
  const write = (path: string, text: string) =>
    page.evaluate(
      async ({ path, text }) => {
        const file = await (await navigator.storage.getDirectory()).getFileHandle(path, { create: true });
        const stream = await file.createWritable();
        await stream.write(text);
        await stream.close();
      },
      { path, text },
    );
  const onDisk = (path: string) =>
    expect.poll(() =>
      page
        .evaluate(async (path) => {
          const file = await (await navigator.storage.getDirectory()).getFileHandle(path);
          return (await file.getFile()).text();
        }, path)
        .catch(() => "missing"),
    );
  const bench = new Bench(page);
  await bench.visit();
  await write("world.rhai", "fn luck() { 111 }");
  await bench.choose("Files", "Work on a folder");
  await expect(bench.log).toContainText("Opened world.rhai");
  await bench.edit("fn luck() { 222 }");
  await onDisk("world.rhai").toContain("222");
  await write("world.rhai", "fn luck() { 333 }");
  await expect(bench.code).toContainText("333");
  await expect(await bench.type("luck() * 3")).toContainText("999");

  await page.evaluate(() => (document.hasFocus = () => false));
  await bench.edit("fn luck() { 444 }");
  await write("world.rhai", "fn luck() { 555 }");
  await page.evaluate(() => (document.hasFocus = () => true));
  await expect(page.getByRole("status")).toContainText("Yours is now world-2.rhai");
  await onDisk("world-2.rhai").toContain("444");
  await onDisk("world.rhai").toContain("555");
  await page.getByLabel("File", { exact: true }).selectOption("world-2.rhai");
  await bench.button("Delete").click();
  await onDisk("world-2.rhai").toBe("missing");
});

test("the notice of a deleted file goes once the bin has given it back", async ({ bench, page }) => {
  await bench.upload({ "a.rhai": "// A." });
  await bench.button("Delete").click();
  await expect(page.getByText("Deleted a.rhai.")).toBeVisible();
  await bench.choose("Files", /^Bin/);
  await binItem(page, "a.rhai").getByRole("button", { name: "Put back" }).click();
  await expect(page.getByText("Deleted a.rhai.")).toHaveCount(0);
});
