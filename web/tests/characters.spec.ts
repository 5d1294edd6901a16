import { expect, type Page } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { seriousFaults, test, type Bench } from "./bench";
import { Reader } from "./reader";

const HOUSE = `import "people/planner";
import "people/talker";
import "people/witness";
story("you");
class("butler", ["planner", "witness", "talker"]);
fn butler.choices(asker) {
    [
        #{ text: "Who are you?", reply: "The butler.", once: true },
        #{ text: "I want a drink. Now, and then <b>another</b> & one more for the road.", then: "offer_drinks" },
        #{ text: "Take my name.", then: "take_name" },
        #{ text: "Goodbye.", then: "take_leave" },
    ]
}
fn butler.offer_drinks(asker) { [#{ text: "Red.", reply: "Very good." }, #{ text: "White.", reply: "We have none." }] }
fn butler.take_name(asker) { this.say("Welcome, " + read_line("Your name? ")); }
fn butler.take_leave(asker) { false }
let hall = make_place("Hall");
can_go_both_ways(hall, "west", "east", make_place("Shed"));
install_object(make_person("guest"), hall);
install_object(make_thing("spoon"), hall);
install_object(make_thing("wine"), the("Shed"));
install_object(make_butler("Giles"), hall);
`;

const DRINK = "2) I want a drink. Now, and then <b>another</b> & one more for the road.";
const OPENING = ["1) Who are you?", DRINK, "3) Take my name.", "4) Goodbye."];
const DRINKS = ["1) Red.", "2) White."];

function choices(page: Page) {
  return page.getByRole("group", { name: "What you can say" }).getByRole("button");
}

async function openHouse(bench: Bench) {
  await bench.open("empty");
  await bench.load("house.rhai", HOUSE);
}

async function playInWorkbench(bench: Bench) {
  await openHouse(bench);
  await bench.button("Play").click();
  await expect(bench.button("Leave play")).toBeVisible();
  return bench;
}

async function playPublished(bench: Bench) {
  await openHouse(bench);
  const reader = new Reader(bench.page);
  const path = test.info().outputPath("house.html");
  writeFileSync(path, await reader.download(() => bench.button("Publish").click()));
  return reader.open(path);
}

for (const [where, play] of [
  ["the workbench", playInWorkbench],
  ["a published game", playPublished],
] as const) {
  test(`in ${where}, a menu's buttons type its lines, and follow undo and a reload`, async ({ bench, page }) => {
    const game = await play(bench);
    await expect(choices(page)).toHaveCount(0);
    await game.type("talk to giles");
    await expect(choices(page)).toHaveText(OPENING);
    expect(await seriousFaults(page)).toEqual([]);
    await page.screenshot({ path: test.info().outputPath("menu.png") });
    await game.button(DRINK).dblclick({ delay: 100 });
    await expect(choices(page)).toHaveText(DRINKS);
    await expect(game.last).toContainText(DRINK);
    await game.button("1) Red.").press("Enter");
    await expect(game.last).toContainText("Very good.");
    await expect(choices(page)).toHaveText(OPENING);
    await expect(game.prompt).toBeFocused();

    await game.button("3) Take my name.").click();
    await expect(choices(page)).toHaveCount(0);
    await game.send("Ada");
    await expect(game.last).toContainText("Welcome, Ada");
    await game.type("save talking");
    await game.button("4) Goodbye.").click();
    await expect(choices(page)).toHaveCount(0);
    await game.type("undo");
    await expect(choices(page)).toHaveText(OPENING);
    await game.type("west");
    await expect(choices(page)).toHaveCount(0);
    await game.type("restore talking");
    await expect(choices(page)).toHaveText(OPENING);
    await bench.reloadOnceStored("restore talking");
    await expect(choices(page)).toHaveText(OPENING);
  });

  test.describe("on a phone", () => {
    test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

    test(`in ${where}, a menu suits a finger`, async ({ bench, page }) => {
      const game = await play(bench);
      await game.type("talk to giles");
      await expect(choices(page).first()).toBeInViewport({ ratio: 0.95 });
      await expect(game.prompt).toBeInViewport({ ratio: 1 });
      await expect(game.log.getByText("3) Take my name.")).toBeInViewport();
      expect((await choices(page).first().boundingBox())?.height).toBeGreaterThanOrEqual(44);
      await page.screenshot({ path: test.info().outputPath("menu.png") });
      await game.button(DRINK).tap();
      await expect(choices(page)).toHaveText(DRINKS);
      await expect(game.prompt).not.toBeFocused();
    });
  });
}

test("the Inspector keeps up with a mind, and folds a long memory", async ({ bench, page }) => {
  await openHouse(bench);
  const inspector = await bench.panel("Inspector");
  const section = (heading: string) =>
    inspector.locator(".mind > div").filter({ has: page.locator("dt", { hasText: heading }) });
  const lines = (heading: string) => section(heading).getByRole("listitem");
  await inspector.getByLabel("Object").selectOption({ label: "spoon" });
  await expect(inspector.getByRole("heading")).toHaveText(["spoon", "Slots", "Messages"]);
  await inspector.getByLabel("Object").selectOption({ label: "Giles" });
  await expect(lines("goal")).toHaveText(["none"]);
  await bench.type('for turn in 0..10 { the("guest").try_to("take spoon"); the("guest").try_to("drop spoon"); }');
  await bench.type('the("guest").try_to("go west"); the("Giles").pursue(#{ holds: the("wine") });');
  await expect(lines("plan")).toHaveText(["1. go to Shed", "2. take wine"]);
  await expect(lines("memories")).toHaveCount(6);
  await expect(lines("memories").last()).not.toContainText("spoon");
  expect(await seriousFaults(page)).toEqual([]);
  await page.screenshot({ path: test.info().outputPath("mind.png") });

  await bench.button(/^Show all \d+$/).click();
  await bench.type(":tick");
  await expect(lines("plan")).toHaveText(["1. take wine"]);
  expect(await lines("memories").count()).toBeGreaterThan(20);
  await bench.button("Show only the latest").click();
  await expect(lines("memories")).toHaveCount(6);
  await page.setViewportSize({ width: 360, height: 640 });
  await section("plan").scrollIntoViewIfNeeded();
  await page.screenshot({ path: test.info().outputPath("mind_on_phone.png") });
});
