import { expect } from "@playwright/test";
import { test } from "./bench";

test("the focus is handed on when its control goes or is disabled", async ({ bench, page }) => {
  await bench.type("ask alyssa go south");
  const timeline = await bench.panel("Timeline");
  await bench.button("Back").press("Enter");
  await expect(bench.button("Back")).toBeDisabled();
  await expect(timeline.locator(":focus")).toHaveCount(1);
  await bench.panel("Map");
  await bench.button("green").press("Enter");
  await expect(page.getByRole("heading", { name: "green" })).toBeVisible();
  await expect(page.locator("main :focus")).toHaveCount(1);
  await bench.open("cloak");
  await bench.button("Start the game").press("Enter");
  await expect(bench.prompt).toBeFocused();
});

test("the log is one stop, and arrows reach its links", async ({ bench, page }) => {
  await bench.type("ask alyssa location", "ask alyssa location");
  await page.keyboard.press("Shift+Tab");
  await expect(page.getByRole("region", { name: "Output" })).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(bench.last.getByRole("button", { name: "green" })).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(bench.last.getByRole("button", { name: "messages" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(bench.prompt).toBeFocused();
});

test("Escape stops a command wherever the focus is", async ({ bench, page }) => {
  await bench.send("loop { attempt(the(`green`), `name`); }");
  await bench.button("Zoom in").press("Escape");
  await expect(bench.last).toContainText("Stopped.");
  await bench.settle();
  await bench.send('read_line("Well? ")');
  await expect(page.locator(".line")).toContainText("Well?");
  await bench.button("Zoom in").press("Escape");
  await expect(page.locator(".line")).not.toContainText("Well?");
});

test("the log stays put while one reads back", async ({ bench, page }) => {
  const output = page.getByRole("region", { name: "Output" });
  await bench.type("for i in 0..100 { print(i); }");
  await output.evaluate((it) => it.scrollTo(0, 500));
  await expect(bench.button("To the latest")).toBeVisible();
  await bench.button("Step").click();
  await expect(bench.last).toContainText("Tick 1");
  expect(await output.evaluate((it) => it.scrollTop)).toBe(500);
  await expect(await bench.type("6 * 7")).toBeInViewport();
});
