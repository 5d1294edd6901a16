import { expect, type Page } from "@playwright/test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import lzString from "lz-string";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { askworld, Bench, project, seriousFaults, test } from "./bench";

const HANDOUT = {
  "assignment.md": `# Sums

Write **both**. <img src=x onerror=alert(1)> [bad](javascript:alert(1)) [good](https://example.invalid/)

<script>alert(1)</script>

## Advice

- Start with \`one\` &amp; go on.
`,
  "world.rhai": 'import "given";\n',
  "given.rhai": "fn zero() { 0 }\n",
  "starter.rhai": "fn one() { 1 }\nfn two() { 0 }\n",
  "sums.transcript": ";; world: world.rhai\n;; credit: 1\n> one()\n1\n;; credit: 3\n> two()\n2\n",
};

function assignmentIn(page: Page) {
  return page.getByRole("region", { name: "Assignment" });
}

function model(lesson: string) {
  return readFileSync(`${project}src/course/lessons/${lesson}/model.rhai`, "utf8");
}

test("a lesson is predicted, hinted and checked, and keeps its place", async ({ bench, page }) => {
  await bench.load("starter.rhai", "// my own");
  await bench.button("Lessons").click();
  await bench.button(/^1\. Messages/).click();
  const lesson = assignmentIn(page);
  await expect(bench.code).toContainText("fn total_water");
  await bench.button("Run at the prompt").click();
  await expect(bench.last).toContainText('the("copper").is_hot()');
  await expect(lesson).not.toContainText("Why:");
  await page.getByLabel("Your prediction").fill("6");
  await page.keyboard.press("Enter");
  await expect(lesson).toContainText("You said 6, and the answer is 5.");
  await expect(lesson).toContainText("Why: A message goes to one receiver");
  await page.keyboard.press("Tab");
  await expect(bench.button("Next step")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(bench.button("2. Use the answers")).toBeFocused();

  await expect(lesson).toContainText("Not yet.");
  await bench.button("Show a hint").click();
  await expect(lesson).toContainText("Hint 1 of 2");
  await expect(lesson).not.toContainText("Hint 2");
  await lesson.getByText("What went wrong").click();
  expect(await seriousFaults(page)).toEqual([]);
  await bench.edit("fn total_water(a, b) { a.cups() + b.cups() }");
  await page.keyboard.press("Control+s");
  await expect(lesson).toContainText("Your code is right.");
  await bench.edit("fn total_water(a, b) { 0 }");
  await page.keyboard.press("Control+s");
  await expect(bench.button(/^2\..*Fails now/)).toBeVisible();

  await bench.reloadOnceStored("total_water(a, b) { 0 }");
  await expect(bench.button(/^3\. /)).toHaveAttribute("aria-expanded", "true");
  await bench.edit(model("01-messages"));
  await page.getByLabel("Your prediction").fill("Cold water");
  await bench.button("Run it").click();
  await expect(lesson).toContainText("As you predicted.");
  await bench.button(/^6\. /).click();
  await bench.button("Finish").click();
  await expect(lesson).toContainText("Every step is done.");
  await bench.button(/^Next lesson/).click();
  await expect(page.getByRole("region", { name: "Picture" })).toBeVisible();
  await expect(lesson).toContainText("0 of");
  await bench.button("Lessons").click();
  await expect(bench.button(/^1\. Messages/)).toContainText("Done, 1 of 2 predicted, 1 hint");
  expect(await seriousFaults(page)).toEqual([]);

  await page.goto("./#lesson=1");
  await expect(bench.code).toContainText("fn kettle.top_up");
  await bench.choose("Desks", /^My desk/);
  await expect(bench.code).toHaveText("// my own");
});

test("a link to no lesson says so", async ({ page }) => {
  await new Bench(page).visit("./#lesson=11");
  await expect(page.getByText("There is no lesson 11.")).toBeVisible();
});

test("a lesson fits a phone, whose editor has half of the screen", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  const bench = new Bench(page);
  await bench.visit("./#lesson=state");
  await expect(assignmentIn(page)).toContainText("0 of");
  expect(await seriousFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await bench.panel("Editor");
  expect((await page.locator(".sheet-of-code").boundingBox())?.height).toBeGreaterThan(370);
  await bench.edit(model("03-state"));
  await expect((await bench.panel("Assignment")).getByText("✓ Done").first()).toBeVisible();
});

test("a handout's link shows its text as text, and gives credit in parts", async ({ page }) => {
  const files = Object.entries(HANDOUT).map(([path, text]) => ({ path, text }));
  const starter = JSON.stringify({ world: "world.rhai", files, load: ["starter.rhai"] });
  const bench = new Bench(page);
  await bench.visit(`./#starter=${lzString.compressToEncodedURIComponent(starter)}`);
  const text = assignmentIn(page);
  await expect(text).toContainText("<img src=x onerror=alert(1)> bad good");
  await expect(text.getByRole("listitem")).toHaveText("Start with one & go on.");
  await expect(text.locator("img, script, .lesson-step")).toHaveCount(0);
  await expect(text.getByRole("link")).toHaveText(["good"]);
  await expect(bench.code).toContainText("fn two");
  const tests = await bench.panel("Tests");
  await bench.button("Run the tests").click();
  await expect(tests).toContainText("1 of 4 points");
  await expect(tests).toContainText("Partly right");
});

test("a handout's zip opens beside other work, and is handed in under a name", async ({ bench, page }) => {
  await bench.load("starter.rhai", "// last week's");
  const entries = Object.entries(HANDOUT).map(([path, text]) => [path, strToU8(text)] as const);
  await bench.upload({ "sums-handout.zip": Buffer.from(zipSync(Object.fromEntries(entries))) });
  await expect(assignmentIn(page)).toContainText("Write both.");
  await expect(await bench.type("zero() + one() + 41")).toContainText("42");
  await bench.upload({ "extra.rhai": "// mine" });

  page.once("dialog", (it) => void it.accept("José Ñ/1"));
  const downloaded = page.waitForEvent("download");
  await bench.button("Download as a submission").click();
  expect((await downloaded).suggestedFilename()).toBe("José Ñ-1.zip");
  const zip = unzipSync(await bench.download("Files", "Download as a submission"));
  expect(Object.keys(zip).sort()).toEqual(["extra.rhai", "starter.rhai", "submission.json"]);
  expect(JSON.parse(strFromU8(zip["submission.json"] ?? new Uint8Array()))).toEqual({ name: "José Ñ/1" });
  await bench.choose("Desks", /^My desk/);
  await expect(bench.code).toHaveText("// last week's");
});

test("what `handout` packs comes back as something that `mark` takes", async ({ bench, page }, { outputDir }) => {
  const folder = `${project}src/course/lessons/03-state`;
  mkdirSync(outputDir, { recursive: true });
  const packed = askworld(["handout", folder, "--output", "handout.zip", "--json"], "", outputDir);
  await bench.visit(`./${new URL((JSON.parse(packed) as { link: string }).link).hash}`);
  await expect(assignmentIn(page)).toContainText("0 of");
  await bench.upload({ "handout.zip": readFileSync(`${outputDir}/handout.zip`) });
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("03-state/starter.rhai");
  await bench.edit(model("03-state"));
  await page.keyboard.press("Control+s");
  await expect(assignmentIn(page).getByText("✓ Done").first()).toBeVisible();
  page.once("dialog", (it) => void it.accept("Ann Doe"));
  writeFileSync(`${outputDir}/work.zip`, await bench.download("Files", "Download as a submission"));
  expect(askworld(["mark", folder, "work.zip"], "", outputDir)).toMatch(/Ann Doe +(\d+) +\1 /);
});
