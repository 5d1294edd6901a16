import { expect } from "@playwright/test";
import { BARD, seriousFaults, test } from "./bench";

const PANELS = ["Tutorial", "Editor", "Tests", "Map", "Inspector", "Classes", "Messages", "Timeline"];

for (const [colorScheme, width] of [
  ["light", 1400],
  ["dark", 360],
] as const) {
  test(`each panel passes axe and fits, ${colorScheme} and ${width} wide`, async ({ bench, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 760 });
    await bench.load("bard.rhai", BARD);
    await (await bench.type("ask bo sng", "ask bo sing", 'the("bo")')).getByRole("button", { name: "bo" }).click();
    await bench.type("ask bo sing");
    for (const name of PANELS) {
      await expect(await bench.panel(name)).toBeVisible();
      expect(await seriousFaults(page), name).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(width);
    }
  });
}

test("the keyboard reaches the menus, and leaves the prompt and the editor", async ({ bench, page }) => {
  await expect(bench.prompt).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(bench.prompt).not.toBeFocused();
  await bench.button("Worlds").focus();
  for (const key of ["Enter", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await expect(bench.log).toContainText("Opened charlottansville");
  await bench.upload({ "a.rhai": "" });
  await bench.code.focus();
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  await expect(bench.code).not.toBeFocused();
});

test("a flood of output keeps its two ends", async ({ bench }) => {
  await expect(await bench.type("for i in 0..200000 { print(`line ${i}`); }")).toContainText("line 199999");
  await expect(bench.last).toContainText("line 0");
  expect(await bench.last.locator("pre").count()).toBeLessThan(1100);
});

test("a trace of 100,000 messages draws only what is in view", async ({ bench }) => {
  const panel = await bench.panel("Messages");
  await bench.type('for i in 0..100000 { the("green").name(); }');
  await expect(panel).toContainText("too many messages");
  await panel.getByRole("group", { name: /Sequence diagram/ }).press("End");
  await expect(panel).toContainText("14000 of 14000");
  expect(await panel.locator("svg g").count()).toBeLessThan(100);
});

test("a map of 1,000 places is drawn, and the prompt goes on", async ({ bench, page }) => {
  await bench.open("empty");
  await bench.type(
    'for i in 0..1000 { let p = make_place(`p${i}`); if i % 40 > 0 { p.add_neighbor("west", the(`p${i - 1}`)); } if i >= 40 { p.add_neighbor("north", the(`p${i - 40}`)); } }',
  );
  await expect(page.locator(".chart .place")).toHaveCount(1000);
  await expect(await bench.type("6 * 7")).toContainText("42");
});
