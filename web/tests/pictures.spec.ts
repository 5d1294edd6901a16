// Pictures in the workbench and in a published page, and a match's replays.

import { expect, type Page } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { askworld, seriousFaults, test } from "./bench";
import { published, Reader } from "./reader";

const BOT = `import "games/rps"; class("mine", "rps_player", #{ n: 0 });
fn mine.make_move() { this.n += 1; print(\`thinking \${this.n}\`); "P" }`;

const SCRABBLE = `import "games/scrabble";
fn play_game() {
    let admin = make_scrabble_admin(#{ bag: "CAT?SEEIIIIIIIOOOOOOO" });
    admin.register_player(make_scrabble_human("ann"));
    admin.register_player(make_scrabble_player("bob"));
    admin.start_game();
}`;

function square(page: Page, name: string) {
  return page.getByRole("gridcell", { name: new RegExp(`^${name}:`) });
}

test("Omok is played by mouse and keyboard, and follows undo and a reload", async ({ bench, page }) => {
  await bench.open("omok");
  await bench.button("Easy").click();
  await square(page, "12 14").click();
  await expect(square(page, "12 14")).toHaveAccessibleName("12 14: black stone");
  await expect(page.getByRole("gridcell", { name: "white stone, latest" })).toHaveCount(1);
  expect(await seriousFaults(page)).toEqual([]);
  await bench.reloadOnceStored("12 14");
  await expect(page.getByRole("gridcell", { name: "stone" })).toHaveCount(2);
  await bench.button("Undo").click();
  await expect(page.getByRole("gridcell", { name: "stone" })).toHaveCount(0);
  await square(page, "8 8").focus();
  for (const key of ["ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(square(page, "7 7")).toHaveAccessibleName("7 7: black stone");
  await expect(square(page, "7 7")).toBeFocused();
});

test("Scrabble's tiles are dragged, clicked and typed, and scored before they are played", async ({ bench, page }) => {
  await bench.open("empty");
  await bench.load("game.rhai", SCRABBLE);
  await bench.type("play_game()");
  const picture = page.getByRole("region", { name: "Picture" });
  const tile = (name: string) => picture.getByRole("button", { name, exact: true }).first();
  await tile("C").dragTo(square(page, "H 8"));
  await expect(square(page, "H 8")).toHaveAccessibleName("H 8: double word, C");
  await tile("A").click();
  await square(page, "I 8").click();
  await expect(square(page, "I 8")).toHaveAccessibleName("I 8: A");
  await square(page, "J 8").click();
  await page.keyboard.type("t?");
  await picture.getByRole("group", { name: "Letters for the blank" }).getByRole("button", { name: "S" }).click();
  await expect(picture).toContainText("CATS would score 10.");
  expect(await seriousFaults(page)).toEqual([]);
  await tile("Play").click();
  await expect(picture).toContainText("ann 10");
  await tile("E").dragTo(picture.getByRole("button", { name: /^tray/ }));
  await tile("Exchange").click();
  await expect(bench.log).toContainText("ann exchanges 1");
});

test("the robot is seen at each step of one command", async ({ bench, page }) => {
  await bench.open("robot");
  await bench.type("ask course enter wall-follower", "ask course open 2");
  await bench.button("Solve").click();
  await page.waitForFunction(() => document.querySelector("[aria-label^='5 3: robo, facing south']"));
  await expect(page.getByText("Solved, in 9 steps.")).toBeVisible();
  await page.getByRole("gridcell", { name: "robo" }).click();
  await expect(page.getByRole("region", { name: "Inspector" })).toContainText("wall_follower");
});

test("the meadow runs with its chart, and a click inspects an animal", async ({ bench, page }) => {
  await bench.open("meadow");
  await page.getByLabel("Speed").selectOption("Fast");
  await bench.button("Run").click();
  await expect(page.getByRole("img", { name: /Population .* steps 1 to \d\d/ })).toBeVisible();
  await bench.button("Pause").click();
  await bench.settle();
  expect(await seriousFaults(page)).toEqual([]);
  const inspector = page.getByRole("region", { name: "Inspector" });
  for (let x = 5; !(await inspector.isVisible()); x += 10)
    await page.locator("canvas").click({ position: { x, y: x } });
  await expect(inspector).toContainText(/energy \d+ of 60/);
});

test("a picture's error stands in its place, and goes with the edit that mends it", async ({ bench, page }) => {
  const sign = (colour: string) => `class("sign"); fn sign.picture() { #{ tiles: [#{ stone: "${colour}" }] } }
show_picture(make_sign());`;
  await bench.load("sign.rhai", sign("blu"));
  await expect(page.getByRole("region", { name: "Picture" })).toContainText('not "blu"');
  await bench.edit(sign("blue"));
  await bench.type("1");
  await expect(page.getByRole("img", { name: "blue stone" })).toBeVisible();
});

test("a bot plays the built-in ones, and its games are replayed with what it printed", async ({ bench }) => {
  await bench.upload({ "mine.rhai": BOT });
  const panel = await bench.panel("Match");
  await bench.button("Play the built-in players").click();
  await expect(panel.getByRole("status")).toContainText("mine won", { timeout: 60_000 });
  await panel.getByText("mine against avalanche. mine wins.").click();
  for (let step = 0; step < 2; step++) await panel.getByRole("button", { name: "Next" }).click();
  await expect(panel).toContainText("Throw 2: mine 2, avalanche 0");
  await expect(panel.locator("pre")).toHaveText("thinking 2");
});

test("a match's report is stepped through", async ({ page }) => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/mine.rhai`, BOT);
  askworld(["match", "rps", "mine.rhai", "toolbox", "--report", "report.html"], "", folder);
  await page.goto(pathToFileURL(`${folder}/report.html`).href);
  await page.getByRole("link", { name: "lost to toolbox" }).first().click();
  await page.getByRole("slider").fill("7");
  await expect(page.getByText("thinking 7", { exact: true })).toBeVisible();
  await expect(page.getByText("thinking 6", { exact: true })).toBeHidden();
  await expect(page.getByText("Throw 7:")).toBeVisible();
  expect(await seriousFaults(page)).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test("a published match is played to its end by taps", async ({ page }) => {
    const reader = await new Reader(page).open(published("rps"));
    await reader.button("Easy").tap();
    // It throws paper, scissors and rock in turn.
    for (let game = 0; game < 10; game++) {
      await expect(page.getByText(`Throws to go: ${10 - game}`)).toBeVisible();
      await page.getByRole("button", { name: ["scissors", "rock", "paper"][game % 3] }).tap();
    }
    await expect(page.getByRole("heading", { name: "You win the match." })).toBeVisible();
    await expect(reader.button("Hard")).toBeVisible();
  });

  test("Omok on the published campus is started and given up by taps", async ({ page }) => {
    const reader = await new Reader(page).open(published("campus"));
    for (const name of ["north", "omok-board", "play omok"]) await reader.button(name).tap();
    await square(page, "8 8").tap();
    await expect(page.getByRole("gridcell", { name: "stone" })).toHaveCount(2);
    await reader.button("Give up").tap();
    await expect(reader.log).toContainText("The game is left unfinished.");
  });

  test("a published Scrabble board, its rack and its buttons are all on the screen", async ({ page }) => {
    const reader = await new Reader(page).open(published("scrabble"));
    await reader.button("Easy").tap();
    await page.getByRole("group", { name: "Your rack" }).getByRole("button").nth(2).tap();
    await square(page, "H 8").tap();
    await expect(reader.button("Recall")).toBeEnabled();
    for (const it of [square(page, "A 1"), square(page, "O 15"), reader.button("Pass")]) {
      await expect(it).toBeInViewport({ ratio: 0.95 });
    }
    await reader.button("Resign").tap();
    await expect(page.getByText("Play again:")).toBeVisible();
  });
});
