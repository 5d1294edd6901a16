import { expect } from "@playwright/test";
import { test } from "./bench";

test("a first visit has three things to click", async ({ bench, page }) => {
  await bench.button(/ask alyssa go south/).click();
  await expect(bench.log).toContainText("alyssa-p-hacker moves from green to bart-statue");
  await bench.button(/get-undressed/).click();
  await expect(page.getByRole("region", { name: "Messages" })).toContainText("student has it");
  await bench.button(/:tick/).click();
  await expect(page.getByRole("region", { name: "Map" })).toContainText("Tick 1");
});

test("it takes words, Rhai, colon lines and a paste of several", async ({ bench }) => {
  await expect(await bench.type("ask cabal-hall exits")).toContainText("(down north)");
  await expect(await bench.type("[1, 2].len() + 40")).toContainText("42");
  await expect(await bench.type("fn twice(n) {\n  2 * n\n}\ntwice(617)")).toContainText("1234");
  await expect(await bench.type(":help professor")).toContainText("profess");
});

test("an unfinished line goes on", async ({ bench }) => {
  await bench.prompt.fill("[1,");
  await expect(bench.page.getByText("Go on, or enter an empty line")).toBeVisible();
  await bench.prompt.press("Enter");
  await bench.prompt.pressSequentially("2].len() * 111\n");
  await expect(bench.last).toContainText("222");
});

test("it has history, completion and hints", async ({ bench, page }) => {
  await bench.type("1 + 1", "2 + 2");
  await bench.prompt.fill("draft");
  for (const [key, line] of [
    ["ArrowUp", "2 + 2"],
    ["ArrowUp", "1 + 1"],
    ["ArrowDown", "2 + 2"],
    ["ArrowDown", "draft"],
  ] as const) {
    await bench.prompt.press(key);
    await expect(bench.prompt).toHaveValue(line);
  }
  await bench.prompt.fill("ask alyssa-p-hacker get-und");
  await bench.prompt.press("Tab");
  await expect(bench.prompt).toHaveValue(/get-undressed/);
  await bench.prompt.fill("ask alyssa-p-hacker go ");
  await expect(page.locator("#prompt-hint")).toContainText("WAY");
});

test("an object in an answer leads to the inspector", async ({ bench, page }) => {
  await (await bench.type("ask alyssa location")).getByRole("button", { name: "green" }).click();
  await expect(page.getByRole("region", { name: "Inspector" }).getByRole("heading", { name: "green" })).toBeVisible();
});

test("an error shows its source, and a click goes there", async ({ bench, page }) => {
  await bench.load("oops.rhai", '\nfn oops() { "😀" + the("green").exitz() }');
  await bench.panel("Tests");
  await expect(await bench.type("oops()")).toContainText("did you mean `exits`");
  await bench.button("Go to oops.rhai:2").click();
  await expect.poll(() => page.evaluate(() => String(getSelection()))).toBe("exitz");
});

test("a world can be played, and left", async ({ bench }) => {
  await bench.open("lighthouse");
  await bench.button("Start the game").click();
  await expect(await bench.type("inventory")).not.toContainText("error");
  await bench.button("Leave play").click();
  await expect(await bench.type("6 * 7")).toContainText("42");
});

for (const [world, moves, expected] of [
  ["rps", ["r", "paper"], /paper.*(win|los|tie)/is],
  ["omok", ["8 8", "7 7"], / O /],
  ["scrabble", ["pass"], /pass/i],
] as const) {
  test(`${world} can be played`, async ({ bench }) => {
    await bench.open(world);
    await bench.button("Start the game").click();
    await bench.settle();
    for (const move of moves) await bench.type(move);
    await expect(bench.last).toContainText(expected);
    await expect(bench.log.locator(".problem")).toHaveCount(0);
  });
}

test("read_line waits for the user, and its command happens once", async ({ bench, page }) => {
  await bench.send('make_thing("probe"); print(read_line("Name? ") + read_line("More? "));');
  await expect(page.locator(".line")).toContainText("Name?");
  await bench.send("Ada");
  await expect(page.locator(".line")).toContainText("More?");
  await bench.send("mant");
  await expect(bench.last).toContainText("Adamant");
  await expect(await bench.type('objects("thing").filter(|it| it.name() == "probe").len() + 100')).toContainText("101");
});

test("a script's text never becomes markup", async ({ bench, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await bench.type(`let p = make_place("${name}"); install_object(make_person("<i>x</i>"), p); print("<i>y</i>"); p`);
  await bench.last.getByRole("button", { name }).click();
  await expect(page.getByRole("heading", { name })).toBeVisible();
  for (const panel of ["Map", "Messages", "Timeline"]) {
    await expect(await bench.panel(panel)).toContainText(/<i/);
    await expect(page.locator("img, i")).toHaveCount(0);
  }
});

test("an error names no command-line flag", async ({ bench }) => {
  test.slow();
  for (const line of ["fn deep(n) { deep(n + 1) }\ndeep(0)", "loop {}", 'let s = "x"; loop { s += s; }']) {
    await bench.send(line);
    await expect(bench.last.locator(".input")).toContainText(line.split("\n").at(-1) ?? "");
    await expect(bench.last.locator(".problem")).toBeVisible({ timeout: 60_000 });
  }
  await expect(bench.log).not.toContainText(/--[a-z]/);
});

test("a misspelt name is suggested, and the exits are offered", async ({ bench, page }) => {
  await expect(await bench.type("ask alysa look")).toContainText(/did you mean `alyssa/);
  await bench.prompt.fill("ask alyssa go ");
  await expect(page.locator(".offers button")).toContainText(["south"]);
  for (const offer of await page.locator(".offers button").allTextContents()) {
    expect(offer).toMatch(/^(north|south|east|west|up|down)$/);
  }
});
