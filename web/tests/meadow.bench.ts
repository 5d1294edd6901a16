// How many ticks a second the workbench runs the meadow at, with its picture and its undo.

import { test } from "./bench";

const SECONDS = 10;

test("the meadow at full speed", async ({ bench, page }) => {
  await bench.open("meadow");
  // With this much grass it keeps over 500 animals.
  await bench.type("fn meadow.enrich() { this.growth = 280; }", "ask meadow enrich", ":seed 1", ":tick 20");
  await page.evaluate(() => {
    const pictures = { count: 0 };
    const chart = document.querySelector(".line-chart figcaption .faint");
    if (chart) new MutationObserver(() => pictures.count++).observe(chart, { characterData: true, subtree: true });
    Object.assign(window, { pictures });
  });
  const read = async () => {
    const keys = await page.locator(".line-chart .key").allTextContents();
    const animals = keys.reduce((sum, key) => sum + Number(key.split(" ").at(-1)), 0);
    return { animals, tick: Number((await page.locator(".tick").textContent())?.split(" ")[1]), at: Date.now() };
  };
  await page.getByLabel("Speed").selectOption("Fast");
  await bench.button("Run").click();
  const readings = [await read()];
  for (let second = 0; second < SECONDS; second++) {
    await page.waitForTimeout(1000);
    readings.push(await read());
  }
  const [first, last] = [readings[0], readings.at(-1)];
  if (!first || !last) return;
  const rate = (1000 * (last.tick - first.tick)) / (last.at - first.at);
  const animals = readings.reduce((sum, it) => sum + it.animals, 0) / readings.length;
  const pictures = (await page.evaluate<number>("pictures.count")) / ((last.at - first.at) / 1000);
  console.log(
    `${rate.toFixed(0)} ticks and ${pictures.toFixed(0)} pictures a second, with ${animals.toFixed(0)} animals on average`,
  );
});
