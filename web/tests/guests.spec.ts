import { expect, type Page } from "@playwright/test";
import { strToU8, zipSync, type Zippable } from "fflate";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { askworld, Bench, seriousFaults, test } from "./bench";
import { Reader } from "./reader";

const wizard = (name: string) => `class("wizard", "person");
fn wizard.spell() { "${name} casts" }
let tower = make_place("${name}-tower");
can_go_both_ways(the("green"), "up", "down", tower);
install_object(make_wizard("${name}"), tower);
`;
const CAT = `class("cat", "person");
fn cat.clock_tick() { this.say([1][2]); }
install_object(make_cat("tom"), the("green"));
`;
const PIRATE = 'fn person.have_fit() { this.say("Arrr!") }\n';
const CLASS = { "ann.rhai": wizard("merlin"), "bo/tower.rhai": wizard("gandalf"), "eve.rhai": CAT, "fay.rhai": PIRATE };
const GAME = `title_page("The Green");
story("you");
install_object(make_person("hero"), make_place("green"));
`;
const GONG = `class("gong", "thing");
fn gong.instead_of_push(action) { 1 / 0 }
verb("gong.bong", "bong {this}");
fn gong.bong() { 1 / 0 }
install_object(make_gong("gong"), the("green"));
`;

const masthead = (page: Page) => page.getByRole("banner");
const fileChoice = (page: Page) => page.getByLabel("File", { exact: true });
const entry = (page: Page, name: string) =>
  page.locator(".guest", { has: page.locator(`summary b:text-is("${name}")`) });

function zip(files: Record<string, string | Uint8Array>): Buffer {
  const entries = Object.entries(files).map(([path, it]) => [path, typeof it === "string" ? strToU8(it) : it]);
  return Buffer.from(zipSync(Object.fromEntries(entries) as Zippable));
}

function folderWith(files: Record<string, string>): string {
  const folder = test.info().outputPath("class");
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
    writeFileSync(`${folder}/${path}`, text);
  }
  return folder;
}

async function bringIn(bench: Bench, what: Buffer | string) {
  await bench.choose("Files", "Bring in a class");
  const isFolder = typeof what === "string";
  const button = bench.button(isFolder ? "A class's folder" : "A zip or scripts");
  const [chooser] = await Promise.all([bench.page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(isFolder ? what : { name: "class.zip", mimeType: "", buffer: what });
  await expect(bench.page.getByRole("status")).toContainText(/Brought in|class.zip|no guest's/);
  await bench.settle();
  return bench.panel("Guests");
}

async function unfold(page: Page, name: string) {
  await entry(page, name).locator("summary").click();
  return entry(page, name);
}

test("a student tries a file as a guest, mends it, and goes back", async ({ bench, page }) => {
  await expect(page.getByRole("navigation")).not.toContainText("Guests");
  await bench.load("pirate.rhai", PIRATE);
  await page.getByLabel("As a guest").click();
  await expect(bench.log).toContainText("a guest may not add a method to `person`");
  await expect(page.locator(".cm-lintRange-error")).not.toHaveCount(0);
  await expect(masthead(page)).toHaveText(/campus \+ 1 guest(?!Not)/);
  await bench.edit(wizard("anne"));
  await expect(await bench.type('guest_of(the("anne"))')).toContainText('"pirate"');
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.getByLabel("As a guest").click();
  await expect(bench.log).toContainText(":load pirate.rhai");
  await expect(await bench.type('[guests(), the("anne").spell()]')).toContainText('[[], "anne casts"]');
  await expect(masthead(page)).toHaveText(/campus \+ pirate.rhai(?!Not| \+)/);
});

test("a file that is refused at its first invitation stays a guest, to be invited again", async ({ bench, page }) => {
  await bench.upload({ "pirate.rhai": PIRATE });
  await page.getByLabel("As a guest").click();
  await expect(bench.log).toContainText("a guest may not add a method");
  await expect(page.locator(".cm-lintRange-error")).not.toHaveCount(0);
  await bench.edit(wizard("anne"));
  await bench.button("Invite").first().click();
  await expect(await bench.type('guest_of(the("anne"))')).toContainText('"pirate"');
  await expect(masthead(page)).not.toContainText("Not what is running");
});

test("a guest follows its file through a reload, a rename, a delete and the bin", async ({ bench, page }) => {
  await bench.upload({ "ann.rhai": wizard("merlin") });
  await expect(fileChoice(page)).toHaveValue("ann.rhai");
  await bench.type(":invite ann.rhai");
  await bench.reloadOnceStored("Invited ann");
  await expect(page.getByLabel("As a guest")).toBeChecked();
  page.once("dialog", (dialog) => void dialog.accept("anna"));
  await bench.button("Rename").click();
  await expect(page.getByRole("status")).toContainText("started afresh");
  await expect(await bench.type("guests()")).toContainText('["anna"]');
  await bench.button("Delete").click();
  await expect(masthead(page)).toContainText("Not what is running");
  await bench.button("Put back").click();
  await expect(masthead(page)).toHaveText(/campus \+ 1 guest(?!Not)/);
});

test("the panel tells of a class's folder, and its buttons can be undone", async ({ bench, page }) => {
  const panel = await bringIn(bench, folderWith(CLASS));
  await bench.type(":tick");
  await expect(panel).toContainText("4 guests, 1 left out, 1 with faults");
  await expect(await unfold(page, "fay")).toContainText("may not add a method");
  await (await unfold(page, "eve")).getByRole("button", { name: "Go to guests/eve.rhai:2" }).click();
  await expect(fileChoice(page)).toHaveValue("guests/eve.rhai");
  await expect(await unfold(page, "ann")).toContainText(/wizard.*merlin-tower.*merlin.*of 1,000 objects/s);
  await bench.button("Start afresh: ann").click();
  await expect(bench.last).toContainText("Replaced ann");
  await bench.button("Dismiss ann").click();
  await expect(masthead(page)).toContainText("3 guests");
  await bench.type(":undo");
  await expect(masthead(page)).toHaveText(/4 guests(?!Not)/);
  await bench.type(":redo");
  await bench.button("Invite guests/ann.rhai").click();
  await (await unfold(page, "bo")).getByRole("button", { name: "gandalf", exact: true }).click();
  await expect(await bench.panel("Inspector")).toContainText(/bo::wizard › person.*belongs to the guest bo/s);
  await expect(await bench.panel("Classes")).toContainText("ann::wizard a guest's");
  await expect((await bench.panel("Map")).getByRole("button", { name: "gandalf-tower by bo" })).toBeVisible();
});

test("a zip's scripts, folders and zips are guests, and the rest is left out", async ({ bench, page }) => {
  const panel = await bringIn(
    bench,
    zip({
      "class/ann.rhai": wizard("merlin"),
      "class/Ann.zip": zip({ "work/a.rhai": wizard("morgana"), "work/world.png": "\0" }),
      "class/Bo O'Neil/sent.zip": zip({ "b.rhai": wizard("gandalf") }),
      "class/<img src=x>.rhai": 'make_place("<b>bold</b>");',
      "class/huge.zip": zip({ "h.rhai": " ".repeat(2 << 20) }),
      "class/cut.zip": "PK",
      "class/essay.pdf": "%PDF",
      "class/.DS_Store": "",
      "__MACOSX/class/ann.rhai": "\0",
    }),
  );
  await expect(panel.locator("summary b")).toHaveText(["<img src=x>", "ann", "Ann-2", "Bo O'Neil"]);
  await expect(page.getByRole("status")).toContainText(
    /huge.zip is over 1 MiB; cut.zip is not a zip.*essay.pdf has no/,
  );
  await expect(await unfold(page, "<img src=x>")).toContainText("<b>bold</b>");
  await unfold(page, "Bo O'Neil");
  await bench.button("Dismiss Bo O'Neil").click();
  await expect(bench.last).toContainText("Dismissed Bo O'Neil");
});

test("a late script dropped on the panel replaces its author's folder in the running world", async ({
  bench,
  page,
}) => {
  const panel = await bringIn(bench, zip(CLASS));
  await bench.type("let kept = 6 * 7");
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "bo.rhai"));
    return data;
  }, wizard("saruman"));
  await panel.dispatchEvent("drop", { dataTransfer });
  await expect(bench.log).toContainText("Replaced bo");
  await expect(await bench.type('[kept, guest_of(the("saruman"))]')).toContainText('[42, "bo"]');
  await expect(fileChoice(page).getByText("guests/bo/tower.rhai")).toHaveCount(0);
  await expect(masthead(page)).toHaveText(/4 guests(?!Not)/);
});

test("forty guests leave the page usable, on a phone too", async ({ bench, page }) => {
  const names = Array.from({ length: 40 }, (_, index) => `student${index}`);
  await bench.upload({ "mine.rhai": "" });
  await bringIn(bench, zip(Object.fromEntries(names.map((it) => [`${it}.rhai`, wizard(`${it}-wizard`)]))));
  await expect(fileChoice(page).locator("optgroup[label=Yours] option")).toHaveText(["mine.rhai"]);
  await expect((await bench.panel("Tests")).getByRole("checkbox")).toHaveCount(1);
  await page.setViewportSize({ width: 360, height: 760 });
  await expect(await bench.panel("Guests")).toContainText("40 guests");
  await unfold(page, "student0");
  expect(await seriousFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

for (const way of ["a link", "Download my files", "Download a save"]) {
  test(`guests go to another browser by ${way}`, async ({ bench, page, browser }) => {
    await bringIn(bench, zip({ "ann.rhai": wizard("merlin"), "bo/tower.rhai": wizard("gandalf") }));
    const other = new Bench(await (await browser.newContext()).newPage());
    if (way === "a link") {
      await page.evaluate(() => {
        navigator.clipboard.writeText = (text) => Promise.resolve(sessionStorage.setItem("copied", text));
      });
      await bench.choose("Files", "Copy a link");
      await other.visit((await page.evaluate(() => sessionStorage.getItem("copied"))) ?? "");
    } else {
      await other.visit();
      await other.upload({ [way.endsWith("save") ? "a.json" : "a.zip"]: await bench.download("Files", way) });
    }
    await expect(masthead(other.page)).toHaveText(/campus \+ 2 guests(?!Not)/);
    await other.panel("Editor");
    await fileChoice(other.page).selectOption("guests/bo/tower.rhai");
    await other.edit(wizard("gandalf").replace("casts", "hums"));
    await expect(await other.type('the("gandalf").spell()')).toContainText("gandalf hums");
    await other.page.context().close();
  });
}

test("a terminal's save brings its guests to edit", async ({ bench, page }) => {
  const folder = folderWith({ "ann.rhai": wizard("merlin"), "bo/tower.rhai": wizard("gandalf") });
  askworld(["campus", "--guests", "class"], ":save party.json\n", dirname(folder));
  await bench.upload({ "party.json": readFileSync(`${dirname(folder)}/party.json`) });
  await expect(masthead(page)).toHaveText(/campus \+ 2 guests(?!Not)/);
  await bench.edit(wizard("merlin").replace("casts", "hums"));
  await expect(await bench.type('[the("merlin").spell(), guest_of(the("merlin"))]')).toContainText('hums", "ann"');
  await bench.upload({ "party.json": readFileSync(`${dirname(folder)}/party.json`) });
  await expect(fileChoice(page)).toHaveValue("party/class/ann.rhai");
  await fileChoice(page).selectOption("party/class/bo/tower.rhai");
  await bench.edit(wizard("gandalf").replace("casts", "roars"));
  await expect(await bench.type('[the("merlin").spell(), the("gandalf").spell()]')).toContainText(/casts.*roars/);
  await expect(masthead(page)).toHaveText(/campus \+ 2 guests(?!Not)/);
});

test("a real folder's guests open with it", async ({ bench, page }) => {
  await page.evaluate(async (text) => {
    const root = await navigator.storage.getDirectory();
    window.showDirectoryPicker = () => Promise.resolve(root as never);
    const guests = await root.getDirectoryHandle("guests", { create: true });
    const stream = await (await guests.getFileHandle("ann.rhai", { create: true })).createWritable();
    await stream.write(text);
    await stream.close();
  }, wizard("merlin"));
  await bench.choose("Files", "Work on a folder");
  await expect(masthead(page)).toContainText("campus + 1 guest");
  await expect(await bench.type("guests()")).toContainText('["ann"]');
});

test("a world's own folder called guests is no class", async ({ bench, page }) => {
  await bench.upload({ "world.rhai": 'import "guests/butler";', "guests/butler.rhai": "fn bow() { 1 }" });
  await expect(bench.log).toContainText("Opened world.rhai");
  await expect(await bench.type("bow() + 41")).toContainText("42");
  await expect(page.getByRole("navigation")).not.toContainText("Guests");
  await expect(masthead(page)).not.toContainText("+ 1 guest");
});

test("Tests and Search have the guests", async ({ bench }) => {
  const prize = 'class("cup", "thing");\ninstall_object(make_cup("cup"), the("green"));';
  await bench.upload({
    "world.rhai": `${GAME}fn won() { the("hero").win_game("Won.") }`,
    "who.transcript": ';; world: world.rhai\n> guests()\n["ann"]\n',
    "guests/ann.rhai": prize,
  });
  await expect(bench.log).toContainText("Opened world.rhai");
  const tests = await bench.panel("Tests");
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("1 passed, 0 failed");
  await bench.type(":dismiss ann");
  await expect(tests).toContainText("Out of date");
  await bench.type(":undo");
  const search = await bench.panel("Search");
  await bench.button("Find a win").click();
  // One state has the cup on the ground, and one has it in hand.
  await expect(search).toContainText("2 states");
});

test("a published class plays and saves, with no guest's trouble in the story", async ({ bench, page }) => {
  await bench.upload({ "game.rhai": GAME });
  await expect(bench.log).toContainText("Opened game.rhai");
  await bringIn(bench, zip({ ...CLASS, "gus.rhai": GONG }));
  const [file] = await Promise.all([page.waitForEvent("download"), bench.button("Publish").click()]);
  await expect(page.getByRole("status")).toContainText("It leaves out 1 guest");
  const path = test.info().outputPath("game.html");
  await file.saveAs(path);
  const reader = await new Reader(page).open(path);
  await reader.type("wait", "wait", "wait", "wait", "up", "save high", "down");
  await expect(reader.log).toContainText("merlin");
  await expect(reader.log).not.toContainText(/went wrong|is taken|error/);
  await expect(await reader.type("push gong")).toContainText("nothing comes of it");
  await expect(await reader.type("bong gong")).toContainText("went wrong");
  await page.reload();
  await reader.settle();
  await reader.type("restore high");
  await expect(reader.status).toContainText("merlin-tower");
  await expect(await reader.type("who made merlin")).toContainText("ann");
  await expect(reader.last).not.toContainText("went wrong");
});

test("a new edition with an edited guest goes on from the reader's progress", async ({ bench, page, context }) => {
  const path = test.info().outputPath("game.html");
  const publish = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), bench.button("Publish").click()]);
    await file.saveAs(path);
  };
  const described = (text: string) => `${wizard("merlin")}fn wizard.instead_of_push(action) { "${text}" }\n`;
  await bench.upload({ "game.rhai": GAME, "guests/ann.rhai": described("He frowns.") });
  await expect(masthead(page)).toContainText("game.rhai + 1 guest");
  await publish();
  const reader = await new Reader(await context.newPage()).open(path);
  await expect(await reader.type("up", "push merlin")).toContainText("He frowns.");
  await bench.upload({ "guests/ann.rhai": described("He smiles."), "guests/bo.rhai": wizard("gandalf") });
  await expect(masthead(page)).toContainText("game.rhai + 2 guests");
  await publish();
  await reader.open(path);
  await expect(reader.log).toContainText("it goes on from where you were");
  await expect(await reader.type("push merlin")).toContainText("He smiles.");
});
