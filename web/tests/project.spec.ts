import { expect, type Page } from "@playwright/test";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import lzString from "lz-string";
import { askworld, BARD, Bench, project, test } from "./bench";

const ASSIGNMENT = `${project}src/cli/starter/assignment/`;
const HALL = 'class("lamp", "thing");\nmake_place("hall");\n';
const TORCH = 'class("torch", "lamp");\nfn torch.glow() { 41 + 1 }\n';
const GAME = `title_page("The Cellar");
let cellar = make_place("cellar");
install_object(make_person("me"), cellar);
`;

const masthead = (page: Page) => page.getByRole("banner");

function handout(): Record<string, string> {
  const names = readdirSync(ASSIGNMENT).filter((it) => it !== "model.rhai");
  return Object.fromEntries(names.map((it) => [it, readFileSync(ASSIGNMENT + it, "utf8")]));
}

async function rename(bench: Bench, name: string) {
  bench.page.once("dialog", (dialog) => void dialog.accept(name));
  await bench.button("Rename").click();
}

test("an assignment's folder opens as one, stays so, and its results go out of date", async ({ bench, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), bench.choose("Files", "Open a folder")]);
  await chooser.setFiles(ASSIGNMENT);
  const name = "assignment/world.rhai + assignment/starter.rhai, tested by assignment";
  await expect(masthead(page)).toContainText(name);
  await expect(await bench.type("make_stall().stock() * 111")).toContainText("1110");
  await bench.reloadOnceStored("1110");
  await expect(masthead(page)).toContainText(name);
  const tests = await bench.panel("Tests");
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("1 of 10 points, with 4 not yet known");
  await expect(tests).not.toContainText("Out of date");
  await bench.panel("Editor");
  await bench.edit(readFileSync(`${ASSIGNMENT}model.rhai`, "utf8"));
  await expect(await bench.panel("Tests")).toContainText("Out of date");
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("3 passed, 0 failed: 6 of 10 points");
  await expect(tests).not.toContainText("Out of date");
});

test("an answer that cannot load is still the one that is tested", async ({ bench, page }) => {
  await bench.upload({ ...handout(), "starter.rhai": "fn stall.sell( {" });
  await expect(masthead(page)).toContainText("world.rhai + starter.rhai");
  await expect(masthead(page)).toContainText("Not what is running");
  await bench.edit(handout()["starter.rhai"] ?? "");
  await bench.button("Load").click();
  await expect(await bench.type("make_stall().stock() * 111")).toContainText("1110");
  await expect(masthead(page)).not.toContainText("Not what is running");
});

test("the editor's marks know the whole project", async ({ bench, page }) => {
  await bench.upload({ "lamp.rhai": HALL, "torch.rhai": TORCH });
  await page.getByLabel("File", { exact: true }).selectOption("torch.rhai");
  await expect(page.locator(".cm-lintRange-error")).not.toHaveCount(0);
  await bench.type(":load lamp.rhai");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a game that is brought in is the one that is published", async ({ bench, page }) => {
  await bench.upload({ "cellar.rhai": readFileSync(`${project}worlds/cloak.rhai`) });
  await expect(bench.log).toContainText("Opened cellar.rhai");
  const [file] = await Promise.all([page.waitForEvent("download"), bench.button("Publish").click()]);
  expect(file.suggestedFilename()).toBe("cellar.html");
});

test("a new script with a title page opens as a world", async ({ bench, page }) => {
  await bench.panel("Editor");
  page.once("dialog", (dialog) => void dialog.accept("cellar"));
  await bench.button("New").click();
  await expect(bench.code).toBeFocused();
  await bench.edit(GAME);
  await bench.button("Open").click();
  await expect(masthead(page)).toContainText("My desk: cellar.rhai");
});

test("a link keeps what is loaded over a world of one's own", async ({ bench, page, context }) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = (text) => Promise.resolve(sessionStorage.setItem("copied", text));
  });
  await bench.upload({ "world.rhai": HALL, "torch.rhai": TORCH });
  await expect(bench.log).toContainText("Opened world.rhai");
  await bench.type(":load torch.rhai");
  await bench.choose("Files", "Copy a link");
  const visitor = new Bench(await context.newPage());
  await visitor.visit((await page.evaluate(() => sessionStorage.getItem("copied"))) ?? "");
  await expect(await visitor.type('make_torch("t").glow()')).toContainText("42");
});

test("a link that names only the campus opens the assignment in it", async ({ page }) => {
  const files = Object.entries(handout()).map(([path, text]) => ({ path, text }));
  const starter = lzString.compressToEncodedURIComponent(JSON.stringify({ world: "campus", files, load: [] }));
  await new Bench(page).visit(`./#starter=${starter}`);
  await expect(masthead(page)).toContainText("world.rhai + starter.rhai, tested by its transcripts");
});

test("a loaded file's edits count after it is renamed", async ({ bench, page }) => {
  await bench.load("bard.rhai", BARD);
  await rename(bench, "poet");
  await expect(page.getByRole("status")).toContainText("started afresh");
  await expect(masthead(page)).toContainText("campus + poet.rhai");
  await bench.edit(BARD.replace('"la"', '"tra"'));
  await expect(await bench.type("ask bo sing")).toContainText("tra!");
  await bench.button("Delete").click();
  await expect(masthead(page)).toContainText("Not what is running");
  await bench.button("Put back").click();
  await expect(masthead(page)).toHaveText(/campus \+ poet.rhai(?!Not)/);
});

test("a world whose import has been renamed says that old code is running", async ({ bench, page }) => {
  await bench.upload({ "world.rhai": 'import "hall";', "hall.rhai": HALL });
  await expect(bench.log).toContainText("Opened world.rhai");
  await page.getByLabel("File", { exact: true }).selectOption("hall.rhai");
  await rename(bench, "lobby");
  await expect(page.getByRole("status")).toContainText("hall.rhai is still running");
  await page.getByLabel("File", { exact: true }).selectOption("world.rhai");
  await bench.edit('import "lobby";');
  await expect(masthead(page)).toContainText("Not what is running");
  await bench.choose("Worlds", "Start afresh");
  await bench.type("1");
  await expect(masthead(page)).not.toContainText("Not what is running");
});

test("a save brings its scripts to edit, and leaves one's own alone", async ({ bench, page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/bard.rhai`, BARD);
  askworld(["campus", "--load", "bard.rhai"], "ask bo sing\n:save gig.json\n", outputDir);
  const save = { "gig.json": readFileSync(`${outputDir}/gig.json`) };
  await bench.upload(save);
  await expect(masthead(page)).toContainText("campus + bard.rhai");
  await bench.edit(BARD.replace('"la"', '"tra"'));
  await expect(await bench.type("ask bo sing")).toContainText(/tra!\s*2/);
  await bench.upload(save);
  await expect(masthead(page)).toContainText("campus + gig/bard.rhai");
  await bench.edit(BARD.replace('"la"', '"fa"'));
  await expect(await bench.type("ask bo sing")).toContainText(/fa!\s*2/);
  await expect(masthead(page)).not.toContainText("Not what is running");
  await page.getByLabel("File", { exact: true }).selectOption("bard.rhai");
  await expect(bench.code).toContainText("tra");
});

test("Search goes out of date, and shows a script's error with its place", async ({ bench }) => {
  const cloak = readFileSync(`${project}worlds/cloak.rhai`, "utf8");
  await bench.upload({ "game.rhai": cloak });
  await expect(bench.log).toContainText("Opened game.rhai");
  const search = await bench.panel("Search");
  await bench.button("Find a win").click();
  await expect(bench.button("Play the win")).toBeVisible();
  await bench.panel("Editor");
  await bench.edit("\nlet = 3;");
  await expect(await bench.panel("Search")).toContainText("Out of date");
  await expect(bench.button("Play the win")).toHaveCount(0);
  await bench.button("Find a win").click();
  await search.getByRole("button", { name: "Go to game.rhai:2" }).click();
  await expect(bench.code).toBeFocused();
});

test("the focus outlives a button that goes away", async ({ bench, page }) => {
  const pressAndKeepFocus = async (name: string) => {
    await bench.button(name).press("Enter");
    await expect(page.locator(":focus:not(:disabled)")).toHaveCount(1);
  };
  await bench.upload({ "a.rhai": "// A." });
  await pressAndKeepFocus("Delete");
  await expect(page.getByLabel("File", { exact: true })).toBeFocused();
  await pressAndKeepFocus("Dismiss");
  await bench.panel("Tutorial");
  await pressAndKeepFocus("Next section");
  await pressAndKeepFocus("Previous section");
  await expect(bench.button("Next section")).toBeFocused();
});

test("editing an imported file does not load it over the world", async ({ bench, page }) => {
  await bench.upload({ "world.rhai": 'import "shed";', "shed.rhai": "fn depth() { 1 }" });
  await expect(bench.log).toContainText("Opened world.rhai");
  await page.getByLabel("File", { exact: true }).selectOption("shed.rhai");
  await bench.edit("fn depth() { 41 + 1 }");
  await expect(await bench.type("depth()")).toContainText("42");
  await expect(masthead(page)).not.toContainText("+ shed.rhai");
});

test("a link leaves out another project's folder", async ({ bench, page }) => {
  await page.evaluate(() => {
    navigator.clipboard.writeText = (text) => Promise.resolve(sessionStorage.setItem("copied", text));
  });
  await bench.upload({ "stall/world.rhai": HALL, "stall/model.rhai": "// The answer." });
  await expect(bench.log).toContainText("Opened stall/world.rhai");
  await bench.upload({ "game/world.rhai": GAME });
  await expect(bench.log).toContainText("Opened game/world.rhai");
  await bench.choose("Files", "Copy a link");
  const link = (await page.evaluate(() => sessionStorage.getItem("copied"))) ?? "";
  const starter = lzString.decompressFromEncodedURIComponent(link.split("#starter=")[1] ?? "");
  expect(starter).toContain("The Cellar");
  expect(starter).not.toContain("stall/");
});
