import { expect, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { test } from "./bench";
import { HALL, published, Reader } from "./reader";

function smallTargets(page: Page) {
  return page
    .locator("button:visible, input:visible, summary:visible")
    .evaluateAll((all) =>
      all
        .filter((it) => Math.min(it.getBoundingClientRect().width, it.getBoundingClientRect().height) < 43.9)
        .map((it) => it.outerHTML),
    );
}

for (const viewport of [
  { width: 360, height: 640 },
  { width: 667, height: 331 },
]) {
  test.describe(`on a phone ${viewport.width} wide`, () => {
    test.use({ viewport, hasTouch: true });

    test("every target suits a finger, with usual and with the largest text", async ({ page }) => {
      const reader = await new Reader(page).open(published("lighthouse"));
      await reader.type("north", "west", "save shed");
      expect(await smallTargets(page)).toEqual([]);
      await reader.button("Menu").tap();
      for (let step = 0; step < 6; step++) await reader.button("Larger text").tap();
      expect(await smallTargets(page)).toEqual([]);
      await page.keyboard.press("Escape");
      await reader.button("loose slate").tap();
      await expect(page.locator(".offers button").first()).toBeInViewport({ ratio: 0.95 });
      await expect(reader.prompt).toBeInViewport({ ratio: 1 });
      expect((await page.getByRole("main").boundingBox())?.height).toBeGreaterThan(viewport.height / 3);
      expect(await smallTargets(page)).toEqual([]);
      await reader.button("lift loose slate").tap();
      await expect(reader.last).toContainText("key");
      await reader.choose(/^Saves/);
      await expect(reader.button("Restore shed")).toBeVisible();
      expect(await smallTargets(page)).toEqual([]);
      await reader.button("Close").tap();
      await reader.button("Map").tap();
      await expect(page.locator(".place").first()).toBeVisible();
      expect(await smallTargets(page)).toEqual([]);
    });
  });
}

test("it plays and saves in a frame that allows only scripts", async ({ page }) => {
  const game = readFileSync(published(HALL), "utf8");
  await page.route("**/game.html", (route) => route.fulfill({ contentType: "text/html", body: game }));
  const body = '<iframe sandbox="allow-scripts" src="game.html" width="700" height="700"></iframe>';
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("host.html");
  const frame = page.frameLocator("iframe");
  const button = (name: string | RegExp) => frame.getByRole("button", { name, exact: true });
  await frame.getByLabel("Prompt").fill("north");
  await frame.getByLabel("Prompt").press("Enter");
  await expect(frame.getByRole("navigation")).toContainText("Yard");
  await button("Menu").click();
  await button("Saves").click();
  await button("Save").click();
  await expect(button(/^Restore Yard/)).toBeVisible();
  await frame.getByLabel("Name of the save").fill("mine");
  await frame.getByLabel("Name of the save").press("Enter");
  await button("Delete mine").dblclick();
  await button("Delete mine").click();
  await button(/for good/).click();
  await expect(button("Restore mine")).toHaveCount(0);
});

test("prose stays prose, a table stays a table, and only the opening loses its title", async ({ page }) => {
  const prose = ["Rain", "The sign reads IN | OUT, and nothing more.", "    An indented verse,\n    and its fellow."];
  const table = ["tea  | one", "cake | two"];
  const prints = [...prose, ...table].map((it) => `print(${JSON.stringify(it)});`).join(" ");
  const script = `${HALL.replace("1 / 0", `${prints} "Done."`)} title_page("Rain", #{ author: "Ada" });`;
  const reader = await new Reader(page).open(published(script));
  await expect(reader.log).not.toContainText(/Rain|Ada/);
  const answer = await reader.type("push gong");
  await expect(answer.locator("p")).toHaveText(["push gong", ...prose, "Done."]);
  await expect(answer.locator("pre")).toHaveText([table.join("\n")]);
});

test("the campus tells no results or ticks", async ({ page }) => {
  const reader = await new Reader(page).open(published("campus"));
  await reader.type("north", "wait", "undress", "help");
  await expect(reader.log).not.toContainText(/Result:|\[Clock\]/);
});

test("the map gives away no exit that was never taken", async ({ page }) => {
  const reader = await new Reader(page).open(published(`${HALL} can_go(the("Secret Garden"), "down", hall);`));
  const passages = page.getByRole("dialog").locator("svg g");
  await reader.type("north", "north");
  await reader.button("Map").click();
  await expect(passages).toHaveCount(2);
  await page.keyboard.press("Escape");
  await reader.type("down");
  await reader.button("Map").click();
  await expect(passages).toHaveCount(3);
});

test("the focus is never dropped, and Escape closes or stops", async ({ page }) => {
  const reader = await new Reader(page).open(published(HALL.replace("1 / 0", "loop {}")));
  await expect(reader.prompt).toBeFocused();
  await reader.button("gong").press("Enter");
  await expect(page.locator(".offers button").first()).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(reader.button("gong")).toBeFocused();
  await page.keyboard.press("Enter");
  await reader.button("take gong").press("Enter");
  await expect(reader.prompt).toBeFocused();
  await reader.settle();
  await reader.button("Undo").press("Enter");
  await expect(reader.button("Undo")).toBeDisabled();
  await expect(reader.prompt).toBeFocused();
  await reader.choose(/^Saves/);
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(reader.button("Menu")).toBeFocused();

  for (const command of ["pull gong", "push gong"]) {
    await reader.send(command);
    await expect(reader.last).toContainText(command);
    await page.getByRole("main").press("Escape");
    await expect(reader.last).toContainText("Stopped.");
    await reader.settle();
  }
  await expect(await reader.type("north")).toContainText("Yard");
});
