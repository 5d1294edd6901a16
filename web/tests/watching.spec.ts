// The panels that watch the world show what is so.

import { expect } from "@playwright/test";
import { BARD, test } from "./bench";

test("Messages shows a method as it was when it ran", async ({ bench, page }) => {
  await bench.load("bard.rhai", BARD);
  await bench.type("ask bo sing");
  await bench.edit(BARD.replace('"la"', '"fa"'));
  await expect(await bench.type("ask bo sing")).toContainText("fa!");
  await bench.log.locator(".exchange", { hasText: "la!" }).getByRole("button", { name: "messages" }).click();
  await expect(page.locator(".source")).toContainText('this.say("la")');
});

test("a long slot opens, and a change at its far end is marked", async ({ bench }) => {
  await bench.type(
    'class("crate", "thing", #{ items: [] });',
    "fn crate.add(item) { this.items.push(item); }",
    'let crate = make_crate("big"); for i in 0..300 { crate.add(i); }',
    "crate.add(4242);",
  );
  const inspector = await bench.panel("Inspector");
  await inspector.getByLabel("Object").selectOption({ label: "big" });
  const slot = inspector.getByRole("row", { name: /items/ });
  await slot.getByText("Show more").click();
  await expect(slot.locator("pre")).toContainText("298, 299");
  await expect(slot.locator("pre mark")).toHaveText(", 4242");
});

test("the clock runs on while the Inspector is watched", async ({ bench }) => {
  await bench.button("Run").click();
  const inspector = await bench.panel("Inspector");
  await expect(inspector).toContainText(/Tick [3-9]/);
  await bench.button("Pause the clock").click();
  await expect(bench.button("Run")).toBeVisible();
});

test("a message's name leads to its source, and Enter in an argument sends it", async ({ bench, page }) => {
  await bench.button("alyssa-p-hacker, at green").click();
  await page.getByText("from person").click();
  await page.getByLabel("way, for go").fill('"south"');
  await page.keyboard.press("Enter");
  await expect(bench.last).toContainText("moves from green to bart-statue");
  await expect(bench.code).toHaveCount(0);
  await bench.button("get_undressed").click();
  await expect(bench.code).toBeVisible();
  await expect(await bench.type("6 * 7")).toContainText("42");
  await expect(bench.log).not.toContainText("get_undressed");
});

test("Send during a game is no move, and the game is not offered again", async ({ bench }) => {
  await bench.open("omok");
  await bench.button("Start the game").dblclick();
  await expect(bench.log).toContainText("8|");
  await bench.settle();
  await expect(bench.button(/Start the game|Run main/)).toHaveCount(0);
  await (await bench.panel("Inspector")).getByLabel("Object").selectOption({ label: "omok-board-1" });
  await bench.button("Send size").click();
  await expect(bench.last.locator("> pre")).toHaveText("15");
  await expect(await bench.type("8 8")).toContainText("plays 8 8");
  await expect(bench.log.locator(".problem")).toHaveCount(0);
});

for (const world of ["rps", "scrabble"]) {
  test(`${world} can be run again once it is over, and not before`, async ({ bench, page }) => {
    page.on("dialog", (dialog) => void dialog.accept(""));
    await bench.open(world);
    await bench.button("Start the game").click();
    await bench.settle();
    await expect(bench.button("Run main")).toHaveCount(0);
    await bench.type("quit");
    await bench.button("Run main").click();
    await bench.settle();
    await expect(bench.button("Run main")).toHaveCount(0);
    await expect(bench.log.locator(".problem")).toHaveCount(0);
  });
}

test.describe("on a tablet", () => {
  test.use({ viewport: { width: 820, height: 700 }, hasTouch: true, isMobile: true });

  test("the map follows whoever moved, names them in a crowd, and can be tapped", async ({ bench, page }) => {
    await bench.type(
      'for i in 0..12 { install_object(make_person(`extra-${i}`), the("jail")); }',
      'install_object(make_person("zed"), the("green"));',
      'the("zed").move_to(the("jail"));',
    );
    const zed = bench.button("zed, at jail");
    await expect(zed).toBeInViewport({ ratio: 0.9 });
    expect((await zed.boundingBox())?.height).toBeGreaterThan(43.9);
    await zed.tap();
    await expect(page.getByRole("heading", { name: "zed" })).toBeVisible();
  });
});
