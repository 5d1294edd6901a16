// Stepping through the lines of a command, and asking why.

import { expect } from "@playwright/test";
import { seriousFaults, test } from "./bench";

const TILL = `class("till", "object", #{ takings: 0, partner: () });
fn till.ring_up(prices) {
    let total = 0;
    for i in 1..prices.len() {
        total += prices[i];
    }
    this.takings += total;
}
fn till.share(people) {
    let each = this.takings;
    each / people
}
make_till("till", #{ partner: make_till("<b>other") });
`;
const RING_UP = 'the("till").ring_up([100, 20, 3]);';

test("the margin goes to the times that a line ran, and the editor shows its variables", async ({ bench, page }) => {
  await bench.load("till.rhai", TILL);
  await bench.type(RING_UP);
  const five = page.locator(".cm-lineNumbers .cm-gutterElement", { hasText: /^5$/ });
  await five.click();
  await expect(page.getByRole("group", { name: "Times that the line ran" })).toContainText("ran 2 times");
  await expect(page.locator(".step-line")).toContainText("total = 0 → 20");
  await page.getByLabel("Evaluate at this step").fill("this.takings = 9; prices[i] * 2");
  await page.keyboard.press("Enter");
  await expect(page.locator(".watch output")).toHaveText("40");
  await five.click();
  await expect(page.locator(".step-line")).toContainText("total = 20 → 23");
  await expect(page.locator(".watch output")).toHaveText("6");
  await page.getByRole("slider", { name: "Step" }).fill("3");
  await expect(page.locator(".step-line")).toContainText("let total = 0");
  expect(await seriousFaults(page)).toEqual([]);
  await expect(await bench.type('the("till").share(1)')).toContainText("23");
});

test("an error and a failed test each open at the step that failed", async ({ bench, page }) => {
  await bench.load("till.rhai", TILL);
  await expect(await bench.type(RING_UP, 'the("till").share(0)')).toContainText("where each = 23, people = 0");
  await bench.button("Step to the error").click();
  await expect(page.locator(".step-line")).toContainText("each / people");
  await bench.upload({ "sum.transcript": `> ${RING_UP}\n> the("till").share(1)\n123\n` });
  await bench.panel("Tests");
  await bench.button("Run the tests").click();
  await bench.button("Step through it").click();
  const moment = page.getByRole("group", { name: "This step" });
  await expect(moment.getByRole("row", { name: /people/ })).toHaveText("people1");
});

test("the Inspector tells why, and opens that step with its objects", async ({ bench, page }) => {
  await bench.load("till.rhai", TILL);
  await bench.type(RING_UP, "let other = 1;");
  const inspector = await bench.panel("Inspector");
  await inspector.getByLabel("Object").selectOption({ label: "till" });
  await bench.button("Why: takings").click();
  await expect(inspector).toContainText("in till.ring_up, sent to till, at till.rhai:7");
  await bench.button("Open that step").click();
  await expect(page.locator(".step-line")).toContainText("this.takings = 0 → 23");
  await page.getByRole("checkbox", { name: "Objects" }).check();
  const diagram = page.getByRole("group", { name: "Object diagram" }).getByRole("img");
  await expect(diagram).toHaveAttribute("alt", /partner = <b>other, takings = 0/);
  await bench.button("Over").click();
  await expect(diagram).toHaveAttribute("alt", /takings = 23 \(changed\)/);
  expect(await diagram.evaluate((it: HTMLImageElement) => it.decode().then(() => it.naturalWidth))).toBeGreaterThan(0);
});

test("a method that is missing can be started, and its command tried again", async ({ bench, page }) => {
  await bench.load("till.rhai", TILL);
  await bench.type('the("till").double(21)');
  await bench.button("Start till.double(argument) in till.rhai").click();
  await expect(bench.code).toBeFocused();
  await page.keyboard.insertText("argument * 2");
  await bench.button("Try the command again").click();
  await expect(bench.last.locator(".answer")).toHaveText("42");

  await bench.open("campus");
  await bench.type("ask alyssa yodel");
  await bench.button(/^Start student.yodel/).click();
  await expect(bench.code).toContainText("fn student.yodel()");
});
