// What a stop and a reload keep, and what the log shows of an undo.

import { expect } from "@playwright/test";
import { storedText, test, type Bench } from "./bench";

const ENDLESS = "loop { for i in 0..1000 { attempt(the(`green`), `name`); } }";

async function outgrowTheJournal(bench: Bench) {
  for (let round = 0; round < 20 && !(await bench.page.evaluate(storedText)).includes('"resume"'); round++) {
    await bench.type("for i in 0..4000000 { n += 0; }");
  }
}

test("the undo history outlives a reload and a stop, once the journal has given way to a save", async ({ bench }) => {
  test.slow();
  await bench.type("let n = 100;", "ask alyssa go south", "n += 1;");
  await outgrowTheJournal(bench);
  await bench.type("n += 20;");
  await bench.reloadOnceStored("n += 20");
  await bench.send(ENDLESS);
  await bench.button("Stop").click();
  await expect(bench.last).toContainText("Stopped.");
  const timeline = await bench.panel("Timeline");
  await timeline.getByRole("button", { name: "let n = 100;" }).click();
  await expect(bench.last).toContainText("Went back to just after: let n = 100;", { timeout: 30_000 });
  await expect(await bench.type("ask alyssa location")).toContainText("green");
  await bench.reloadOnceStored("ask alyssa location");
  await bench.send(":redo 100");
  await expect(bench.last).toContainText("Redone: n += 20;", { timeout: 30_000 });
  await expect(await bench.type("n")).toContainText("121");
});

test("a command that failed after a read_line keeps its first part through a reload", async ({ bench, page }) => {
  await bench.send('the("alyssa-p-hacker").go("south"); read_line("Well? "); throw "too bad";');
  await expect(page.locator(".line")).toContainText("Well?");
  await bench.send("yes");
  await expect(bench.last).toContainText("error: too bad");
  await bench.settle();
  await bench.reloadOnceStored("error: too bad");
  await expect(await bench.type("ask alyssa location")).toContainText("bart-statue");
  await expect(bench.log).not.toContainText("could not be rebuilt");
});

test("lines entered while the engine is busy wait their turn, even through a stop", async ({ bench, page }) => {
  for (const line of [ENDLESS, "let n = 111;", "n * 7"]) await bench.send(line);
  await expect(page.locator(".waiting")).toHaveText([/let n = 111;/, /n \* 7/]);
  await page.keyboard.press("Escape");
  await expect(bench.last).toContainText("777");
  await expect(page.locator(".waiting")).toHaveCount(0);
});

test("a line entered the moment that the prompt appears is run", async ({ page }) => {
  await page.addInitScript(() => {
    const observer = new MutationObserver(() => {
      const field = document.querySelector("textarea");
      if (!field) return;
      observer.disconnect();
      field.value = "ask alyssa go south";
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  await page.goto("./");
  await expect(page.getByRole("log")).toContainText(/Opened campus.*moves from green to bart-statue/s);
});

test("the log dims what is undone, and says where the timeline has gone", async ({ bench }) => {
  const undone = bench.log.locator(".undone .input pre");
  await bench.type("ask alyssa go south", ":tick", ":undo");
  await expect(undone).toHaveText([/:tick/]);
  await bench.type(":tick");
  await expect(undone).toHaveCount(1);
  await (await bench.panel("Timeline")).getByRole("button", { name: "The start" }).click();
  await expect(bench.last).toContainText("Went back to the start");
  await expect(undone).toHaveCount(3);
  await bench.type(":redo 2");
  await expect(undone).toHaveCount(1);
});

test("an undo shows the present board, or the present room", async ({ bench }) => {
  await bench.open("omok");
  await bench.button("Start the game").click();
  await bench.settle();
  await bench.type("1 1", "15 15");
  await expect(bench.last).toContainText("(X)");
  await expect(await bench.type(":undo")).toContainText("1|(O)");
  await expect(bench.last).not.toContainText("(X)");
  await bench.open("cloak");
  await bench.button("Start the game").click();
  await bench.settle();
  await expect(await bench.type("west", "undo")).toContainText(/foyer/i);
});

test("an undone object's link does not lead to the one that took its id", async ({ bench }) => {
  await bench.type('make_thing("first")');
  await expect(bench.button("first")).toBeVisible();
  await bench.type(":undo", 'make_thing("second")');
  await expect(bench.button("first")).toHaveCount(0);
});

test("a command that no longer works is told of, and kept in a file", async ({ bench, page }) => {
  await bench.type("let n = 111;", "ask alyssa go south");
  await expect.poll(() => page.evaluate(storedText)).toContain("bart-statue");
  // As if a later engine had lost the message.
  await page.addInitScript(() => {
    const { stringify } = JSON;
    JSON.stringify = (value: unknown, replacer?: unknown) =>
      stringify(value, replacer as never).replace("alyssa go south", "alyssa vanish");
  });
  await page.reload();
  await expect(bench.last).toContainText(/could not be rebuilt.*earlier-commands.txt.*ask alyssa go south/s);
  await expect(await bench.type("n * 7")).toContainText("777");
  await (await bench.panel("Editor")).getByLabel("File", { exact: true }).selectOption("earlier-commands.txt");
  await expect(bench.code).toContainText("ask alyssa go south");
});
