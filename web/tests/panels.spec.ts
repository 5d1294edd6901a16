import { expect } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { BARD, project, test } from "./bench";

test("an edit reloads into the running world, and a broken one leaves the old code", async ({ bench }) => {
  await bench.load("bard.rhai", BARD);
  await bench.type("ask bo sing");
  await bench.edit(BARD.replace('"la"', '"fa"'));
  await expect(await bench.type("ask bo sing")).toContainText(/fa!\s*2/);
  await bench.edit("fn bard.sing( {");
  await expect(await bench.type("ask bo sing")).toContainText(/fa!\s*3/);
  await expect(bench.log.locator(".problem")).toContainText("bard.rhai:1");
});

test("the editor colours, marks mistakes and completes", async ({ bench, page }) => {
  await bench.panel("Editor");
  page.once("dialog", (dialog) => void dialog.accept("mine"));
  await bench.button("New").click();
  await bench.edit("fn student.shiver() { this.dresed }\n");
  await expect(bench.code.locator(".code-definition")).toHaveText("student.shiver");
  await expect(bench.code.locator(".cm-lintRange-error")).toHaveText("dresed");
  await page.keyboard.type("install_ob");
  await expect(page.getByRole("option", { name: "install_object" })).toBeVisible();
});

test("the editor warns, explains a name, and goes to its definition", async ({ bench, page }) => {
  await bench.load("bard.rhai", BARD);
  await bench.edit(BARD + "fn bard.clock_tik() { 1 }\n");
  await expect(bench.code.locator(".cm-lintRange-warning")).toHaveCount(1);
  await page.getByLabel("Outline").focus();
  await page.getByLabel("Outline").selectOption("bard.say");
  await expect(bench.code.locator(".cm-activeLine")).toContainText("fn bard.say");
  // The `say` of `super.say` has no element of its own.
  const { x = NaN, y = NaN, width = NaN } = { ...(await bench.code.getByText("super", { exact: true }).boundingBox()) };
  await page.mouse.move(x + width * 1.5, y + 8);
  await expect(page.locator(".meanings")).toContainText("person.say(");
  await page.keyboard.down("Control");
  await page.mouse.click(x + width * 1.5, y + 8);
  await expect(page.getByLabel("File", { exact: true })).toHaveValue(/^scripts\/core\//);
});

test("a built-in script is only for reading", async ({ bench, page }) => {
  await bench.panel("Editor");
  await page.getByLabel("File", { exact: true }).selectOption("scripts/people/student.rhai");
  await bench.edit("gone");
  await expect(bench.code).toContainText("fn student.get_undressed");
});

test("the map follows the compass and the people, and its clock runs", async ({ bench }) => {
  const map = await bench.panel("Map");
  const top = async (name: string) => (await bench.button(name).boundingBox())?.y ?? NaN;
  expect(await top("green")).toBeLessThan(await top("bart-statue"));
  await bench.type("ask alyssa go south");
  await expect(bench.button("alyssa-p-hacker, at bart-statue")).toBeVisible();
  await bench.button("Step").click();
  await expect(map).toContainText("Tick 1");
  await bench.button("Run").click();
  await expect(bench.log).toContainText("Tick 3");
  await bench.button("Pause").click();
  await expect(bench.button("Run")).toBeVisible();
});

test("the inspector marks what changed, puts the user's messages first, and sends one", async ({ bench, page }) => {
  await bench.load("bard.rhai", BARD);
  const inspector = await bench.panel("Inspector");
  await inspector.getByLabel("Object").selectOption({ label: "bo" });
  await expect(inspector).toContainText("bard › person › mobile_object");
  await expect(inspector.locator("summary").first()).toContainText("from bard");
  await bench.button("Send sing").click();
  await expect(inspector.getByRole("row", { name: /verses/ })).toContainText("1 was 0");
  await page.getByLabel("words, for say", { exact: true }).fill('"ho"');
  await page.keyboard.press("Enter");
  await expect(bench.last).toContainText("ho!");
  await bench.type(":tick");
  await expect(inspector.locator("mark")).toHaveCount(0);
  await expect((await bench.panel("Classes")).getByRole("listitem").filter({ hasText: "yours" }).last()).toHaveText(
    "bard yours",
  );
});

test("the messages can be stepped through, with super, source and slots", async ({ bench, page }) => {
  await bench.load("bard.rhai", BARD);
  await bench.type("ask bo sing", "ask bo sing");
  const panel = await bench.panel("Messages");
  const moment = page.getByRole("group", { name: "This step" });
  await expect(moment).toContainText("fn bard.sing()");
  await expect(moment.getByRole("row", { name: /verses/ })).toHaveText("verses1");
  await panel.locator("g.sent", { hasText: "super.say" }).click();
  await expect(moment).toContainText('super.say("la!")');
  await expect(moment.getByRole("listitem").last()).toContainText("has it");
  await expect(moment.getByRole("row", { name: /verses/ })).toHaveText("verses2");
  await bench.button("Back").click();
  await expect(moment).toContainText("Variables of bard.say");
  const folded = await panel.locator("g.sent").count();
  await panel.getByRole("checkbox", { name: "Library's too" }).check();
  await expect.poll(() => panel.locator("g.sent").count()).toBeGreaterThan(folded);
});

test("an old command's messages are there after a reload of the page", async ({ bench, page }) => {
  await bench.type("ask alyssa go south", "ask alyssa get-undressed");
  await bench.reloadOnceStored("its cold");
  await bench.button("messages").first().click();
  await expect(page.getByRole("group", { name: "This step" })).toContainText('go("south")');
});

test("the timeline goes back and forth", async ({ bench }) => {
  await bench.type("ask alyssa go south", "ask alyssa go south");
  const timeline = await bench.panel("Timeline");
  await timeline.getByRole("button", { name: "The start" }).click();
  await expect(await bench.type("ask alyssa location")).toContainText("green");
  await bench.button("Forward").click();
  await expect(await bench.type("ask alyssa location")).toContainText("bart-statue");
  await expect(timeline.getByRole("listitem")).toHaveCount(3);
});

test("the homework's transcripts fail without the classes, and say where", async ({ bench }) => {
  const tests = await bench.panel("Tests");
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("0 passed, 3 failed: 0 of 10 points");
  await expect(tests).toContainText("your own files must declare `professor`");
});

test("an assignment's visible tests run, with their points and hints", async ({ bench }) => {
  const folder = `${project}src/cli/starter/assignment/`;
  const names = readdirSync(folder).filter((it) => it !== "model.rhai");
  await bench.upload(Object.fromEntries(names.map((it) => [it, readFileSync(folder + it)])));
  const tests = await bench.panel("Tests");
  await tests.getByLabel("Transcripts").selectOption("All of mine");
  await tests.getByLabel("starter.rhai").check();
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("1 passed, 2 failed: 1 of 10 points, with 4 not yet known");
  await expect(tests).toContainText("Hint: A sale answers a list");
  await expect(tests.getByRole("group", { name: "Results" })).not.toContainText("Any sales");
});

test("a recorded transcript becomes a file, and passes", async ({ bench, page }) => {
  await bench.type("ask alyssa go south", ":record walk.transcript");
  const tests = await bench.panel("Tests");
  await page.getByLabel("Transcripts").selectOption("walk.transcript");
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("1 passed, 0 failed");
});

test("the whole tutorial can be done by its buttons", async ({ bench }) => {
  const sections = readFileSync(`${project}docs/tutorial.md`, "utf8").match(/^## /gm) ?? [];
  for (const [index] of sections.entries()) {
    const tutorial = await bench.panel("Tutorial");
    if (index > 0) await bench.button("Next section").click();
    const examples = tutorial.locator(".example button");
    for (let at = 0, count = await examples.count(); at < count; at++) {
      await bench.panel("Tutorial");
      await examples.nth(at).click();
      await bench.settle();
    }
  }
  await expect(bench.log).toContainText("alyssa moves from green to jail");
  await expect(bench.log.locator(".problem")).toHaveCount(1);
  await expect(await bench.panel("Tests")).toContainText("3 passed, 0 failed");
});

test("a search can be stopped, finds a win and a dead end, and plays them into the timeline", async ({ bench }) => {
  const search = await bench.panel("Search");
  await bench.button("Find a win").click();
  await expect.poll(() => search.getByRole("progressbar").getAttribute("value")).not.toBe("0");
  await expect.poll(() => search.getByRole("progressbar").getAttribute("value"), { timeout: 60_000 }).not.toBe("0.005");
  await bench.button("Stop the search").click();
  await expect(search).toContainText("the search was interrupted");
  await expect(search).toContainText("Places never reached");
  await bench.open("cloak");
  await bench.button("Find a win").click();
  await bench.button("Play the win").click();
  await expect(bench.log).toContainText("You have won");
  await expect(await bench.panel("Timeline")).toContainText("go west");
  await bench.open("streak");
  await bench.panel("Search");
  await bench.button("Find a win").click();
  await bench.button("Try the other moves").click();
  await expect(search).toContainText("The walkthrough leads to a win");
  await bench
    .button(/^Play up to/)
    .first()
    .click();
  await expect(bench.log).toContainText("perform(");
});
