import { expect } from "@playwright/test";
import { statSync, writeFileSync } from "node:fs";
import { seriousFaults, test } from "./bench";
import { HALL, published, Reader } from "./reader";

const TO_THE_KEY = ["go north", "go west", "lift loose slate", "take iron key", "go east", "go north", "take lantern"];
const TO_THE_END = [
  ...["light lantern", "go up", "open sea chest", "take oilskin", "wear oilskin", "go down"],
  ...["unlock tower door with iron key", "open tower door", "go east", "go down", "take oil can", "go up", "go up"],
  ...["go up", "fill great lamp", "light great lamp", "go out", "ring bell"],
];

test("the lighthouse is won by keyboard, with a reload halfway", async ({ page }) => {
  const path = published("lighthouse");
  expect(statSync(path).size).toBeLessThan(2_000_000);
  const reader = await new Reader(page).open(path);
  await reader.type(...TO_THE_KEY);
  await reader.open(path);
  await expect(reader.last).toContainText("I take the lantern.");
  await reader.type("undo", "redo");
  await expect(await reader.type(...TO_THE_END)).toContainText("You have won");
  await expect(page.getByRole("heading", { name: "The Gallery" })).toBeVisible();
  expect(await seriousFaults(page)).toEqual([]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("the lighthouse is won by tapping, with a reload halfway", async ({ page }) => {
    const path = published("lighthouse");
    const reader = await new Reader(page).open(path);
    await reader.tap(...TO_THE_KEY);
    expect(await seriousFaults(page)).toEqual([]);
    await reader.open(path);
    await reader.tap(...TO_THE_END);
    await expect(reader.last).toContainText("You have won");
    await expect(reader.button("Play again")).toBeInViewport();
  });

  test("the prompt stays in view above the keyboard, and taps can be switched off", async ({ page }) => {
    const reader = await new Reader(page).open(published(`${HALL} title_page("T", #{ taps: false });`));
    await expect(reader.button("north")).toHaveCount(0);
    await reader.prompt.tap();
    await page.setViewportSize({ width: 375, height: 320 });
    await expect(await reader.type("north")).toBeInViewport();
    await expect(reader.prompt).toBeInViewport({ ratio: 1 });
  });
});

test("the campus plays its three games", async ({ page }) => {
  const reader = await new Reader(page).open(published("campus"));
  await reader.type("north", "play omok");
  await expect((await reader.type("8 8")).locator("pre").last()).toContainText("X");
  await reader.type("quit", "south", "west", "play scrabble");
  await expect(await reader.type("pass")).toContainText(/plays [^.]*[A-Z]{2}/);
  await reader.type("quit", "east", "undress");
  for (let turn = 0; turn < 200 && !(await reader.status.innerText()).includes("jail"); turn++)
    await reader.type("wait");
  await expect(await reader.type("throw rock")).toContainText(/rock/i);
  await expect(reader.last).not.toContainText("only with prisoners");
  await expect(reader.log.locator("details")).toHaveCount(0);
});

test("it is a game, not a prompt", async ({ page }) => {
  const title = "</script><img src=x onerror=alert(1)>";
  const facts = `title_page("${title}", #{ author: "<b>Ada</b>", style: "look.css", max_score: 3 });`;
  const reader = await new Reader(page).open(
    published(HALL + facts, "game.html", "h1 { color: rgb(1, 2, 3) } </style>"),
  );
  await expect(page).toHaveTitle(title);
  await expect(page.getByRole("heading", { level: 1, name: title })).toHaveCSS("color", "rgb(1, 2, 3)");
  await expect(page.locator("img, b")).toHaveCount(0);
  await expect(reader.status).toContainText("Score 0 of 3");
  await expect(await reader.type(":objects")).toContainText("not something you can do");
  await expect(await reader.type("quit", "6 * 7")).toContainText("do not understand");
  await expect(await reader.type("take gong. push gong")).toContainText("Something went wrong");
  await expect(reader.last.getByText("Division by zero")).toBeHidden();
  await expect(await reader.type("i")).toContainText("carrying nothing");
  await reader.prompt.fill("pull gong");
  await reader.prompt.press("Enter");
  await expect(page.getByRole("status")).toContainText("Who rings?");
  await expect(await reader.type("Bo")).toContainText("Hello, Bo");
});

test("the map shows only the places seen, and leads back to them", async ({ page }) => {
  const reader = await new Reader(page).open(published(HALL));
  await reader.type("north");
  await reader.button("Map").click();
  await expect(page.getByRole("dialog").locator(".place")).toHaveText(["Hall", "Yard"]);
  await reader.button("Hall").click();
  await expect(reader.status).toContainText("Hall");
});

test("saves have names, go to a file and come back, and a restart loses nothing", async ({ page }) => {
  const reader = await new Reader(page).open(published(`${HALL} title_page("One");`));
  await reader.type("north", "save outside", "north");
  await reader.choose(/^Saves/);
  const file = await reader.download(() => reader.button("Save to a file").click());
  await reader.button("Restore outside").click();
  await expect(reader.status).toContainText("Yard");
  expect(String(await reader.download(() => reader.choose("Download the transcript")))).toContain("> save outside");
  await reader.type("restart");
  await expect(reader.status).toContainText("Hall");
  await reader.type("restore before restarting");
  await expect(reader.status).toContainText("Yard");
  const restoreFile = async (buffer: Buffer) => {
    await reader.choose(/^Saves/);
    await page.locator("input[type=file]").setInputFiles({ name: "one.json", mimeType: "", buffer });
  };
  await restoreFile(file);
  await expect(reader.status).toContainText("Secret Garden");

  await reader.open(published(`${HALL} title_page("Two");`, "two.html"));
  await expect(reader.status).toContainText("Hall");
  for (const buffer of [file, file.subarray(0, 300)]) {
    await reader.type("look");
    await restoreFile(buffer);
    await expect(reader.last).toContainText("does not fit this game");
  }
  await expect(reader.status).toContainText("Hall");
});

test("a new edition takes over where it can, and says so where it cannot", async ({ page }) => {
  const reader = await new Reader(page).open(published(`${HALL} title_page("One");`));
  await reader.type("take gong", "north");
  await reader.open(published(`${HALL.replace("1 / 0", '"Mended."')} title_page("One");`));
  await expect(reader.last).toContainText("goes on from where you were");
  await expect(await reader.type("push gong")).toContainText("Mended.");
  await reader.open(published(`${HALL} title_page("One"); fn play_game() { play_interactively_as(the("hero")) }`));
  await expect(reader.status).toContainText("Yard");

  writeFileSync(test.info().outputPath("other.rhai"), `${HALL} title_page("One");`);
  await reader.open(published("other.rhai"));
  await expect(reader.last).toContainText("does not fit");
  await reader.choose(/^Saves/);
  await expect(reader.button("Restore From the earlier edition")).toBeVisible();
});

test("the workbench publishes too, or says why not", async ({ bench, page }) => {
  await bench.open("empty");
  await bench.button("Publish").click();
  await expect(bench.log).toContainText("nobody to play");
  await bench.open("cloak");
  const reader = new Reader(page);
  const path = test.info().outputPath("cloak.html");
  writeFileSync(path, await reader.download(() => bench.button("Publish").click()));
  await reader.open(path);
  await expect(await reader.type("w. hang cloak on hook. e. s. read message")).toContainText("You have won");
});
