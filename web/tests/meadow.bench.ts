// How many ticks a second the workbench runs the meadow at, with its picture and its undo.

import { test } from "./bench";

const SECONDS = 10;

test("the meadow at full speed", async ({ bench, page }) => {
  await bench.open("meadow");
  await bench.type(":seed 1", ":tick 60");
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
  console.log(`${rate.toFixed(1)} ticks a second, with ${animals.toFixed(0)} animals on average`);
});
