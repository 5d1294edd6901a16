import { expect } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { askworld, BARD, Bench, storedText, test } from "./bench";

test("files, the world and its undo survive a reload of the page", async ({ bench }) => {
  await bench.load("bard.rhai", BARD);
  await bench.type("ask bo sing", "ask bo sing");
  await bench.edit(`${BARD}// Unsent.`);
  await bench.reloadOnceStored("Unsent");
  await expect(bench.code).toContainText("Unsent");
  await expect(await bench.type(":undo", "ask bo sing")).toContainText(/la!\s*2/);
});

test("a long history gives way to a save, and an undo past it is kept too", async ({ bench }) => {
  await bench.type("let n = 100;", "n += 1;");
  for (let round = 0; round < 20 && !(await bench.page.evaluate(storedText)).includes('"resume"'); round++) {
    await bench.type("for i in 0..4000000 { n += 0; }");
  }
  await bench.type(":undo 100", "let m = 7;");
  await bench.reloadOnceStored("let m = 7");
  await expect(await bench.type("m * 111")).toContainText("777");
  await expect(await bench.type("n")).toContainText("error");
});

test("files come in by drop, in any encoding, and go out as a zip that comes back", async ({ bench, page }) => {
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint16Array(Array.from("\ufeff// café\r\n", (it) => it.charCodeAt(0)))], "wide.rhai"));
    data.items.add(new File([new Uint8Array([137, 80, 0, 0])], "cat.bmp"));
    return data;
  });
  await bench.prompt.dispatchEvent("drop", { dataTransfer });
  await expect(bench.code).toHaveText("// café");
  await expect(page.getByRole("status")).toContainText("cat.bmp was left out: it is not text");
  const zip = await bench.download("Files", "Download my files");
  expect(strFromU8(unzipSync(zip)["wide.rhai"] ?? new Uint8Array())).toContain("// café");
  await bench.button("Delete").click();
  await bench.upload({ "mine.zip": zip });
  await expect(bench.code).toHaveText("// café");
});

test("a file that is replaced, and a world that is closed, can be had back", async ({ bench }) => {
  await bench.load("bard.rhai", BARD);
  await bench.upload({ "bard.rhai": `${BARD}// Other.` });
  await bench.button("Put back").click();
  await expect(bench.code).not.toContainText("Other");
  await bench.open("empty");
  await bench.button("Go back to it").click();
  await expect(await bench.type("ask bo sing")).toContainText("la!");
});

test("saves pass both ways between the page and the command line", async ({ bench }, { outputDir }) => {
  await bench.load("bard.rhai", BARD);
  await bench.type("ask bo sing");
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(`${outputDir}/page.json`, await bench.download("Files", "Download a save"));
  expect(askworld(["page.json"], "ask bo sing\n:save shell.json\n", outputDir)).toMatch(/la!\n2\n/);
  await bench.upload({ "shell.json": readFileSync(`${outputDir}/shell.json`) });
  await expect(bench.log).toContainText("Opened shell.json");
  await bench.upload({ "damaged.json": "{" });
  await expect(bench.log.locator(".problem")).toBeVisible();
  await expect(await bench.type("ask bo sing")).toContainText(/la!\s*3/);
});

test("a link carries a world, and leaves the visitor's work alone", async ({ bench, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await bench.load("bard.rhai", BARD);
  await bench.choose("Files", "Copy a link");
  await expect(page.getByRole("status")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await bench.edit("// My own.");
  await bench.reloadOnceStored("My own");
  await page.goto("about:blank");
  await bench.visit(link);
  await expect(page.getByRole("banner")).toContainText("campus + bard.rhai");
  await expect(await bench.type("ask bo sing")).toContainText("la!");
  await bench.choose("Desks", /^My desk/);
  await expect(bench.code).toHaveText("// My own.");
  await page.goto("about:blank");
  await bench.visit(link.slice(0, -40));
  await expect(page.getByRole("status")).toContainText("cut short");
});

test("Stop ends a runaway command and leaves the world as it was", async ({ bench }) => {
  await bench.type("ask alyssa go south");
  await bench.send('the("alyssa-p-hacker").go("north"); loop { the("green").exits(); }');
  await bench.button("Stop").click();
  await expect(bench.last).toContainText("Stopped");
  await expect(await bench.type("ask alyssa location")).toContainText("bart-statue");
});

test("endless recursion is an ordinary error, and 250 deep is none", async ({ bench }) => {
  await bench.type("fn place.dig(n) { if n == 0 { 1000 } else { [n].map(|it| it)[0] * 0 + 1 + this.dig(n - 1) } }");
  await expect(await bench.type('the("green").dig(250)')).toContainText("1250");
  await bench.type(
    "fn place.spin() { let me = this; [1].map(|it| me.spin()) }",
    "fn fall(n) { switch n { 0 => 0, _ => fall(n + 1) } }",
  );
  for (const line of ['the("green").dig(-1)', 'the("green").spin()', "fall(1)"]) {
    await expect((await bench.type(line)).locator(".problem")).toContainText(/too deep.*(256|768)/s);
  }
});

test("the page recovers by itself when the engine traps", async ({ page }) => {
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      override postMessage(message: unknown) {
        if (!String(message).includes('"text":"trap"')) return super.postMessage(message);
        this.dispatchEvent(new MessageEvent("message", { data: { trap: "RuntimeError: unreachable" } }));
      }
    };
  });
  const bench = new Bench(page);
  await bench.visit();
  await expect(await bench.type("ask alyssa go south", "trap")).toContainText("has restarted");
  await expect(await bench.type("ask alyssa location")).toContainText("bart-statue");
});

for (const [name, words] of [
  ["SecurityError", "does not let the page store"],
  ["QuotaExceededError", "storage is full"],
] as const) {
  test(`storage that fails with ${name} is said plainly`, async ({ page }) => {
    await page.addInitScript((name) => {
      const fail = () => {
        throw new DOMException("", name);
      };
      if (name === "SecurityError") IDBFactory.prototype.open = fail;
      else IDBObjectStore.prototype.put = fail;
    }, name);
    const bench = new Bench(page);
    await bench.visit();
    await expect(page.getByRole("alert")).toContainText(words);
    await expect(await bench.type("6 * 7")).toContainText("42");
  });
}

test("a browser with one stack goes 250 deep, and loses nothing when it overflows", async ({ page }) => {
  await page.addInitScript(() => {
    window.Blob = class extends Blob {
      constructor(parts: BlobPart[] = [], options?: BlobPropertyBag) {
        super(["delete WebAssembly.Suspending; delete WebAssembly.promising;", ...parts], options);
      }
    };
  });
  const bench = new Bench(page);
  await bench.visit();
  await bench.type("fn place.dig(n) { if n == 0 { 1000 } else { 1 + this.dig(n - 1) } }");
  await bench.type("fn place.spin() { let me = this; [1].map(|it| me.spin()) }");
  await expect(await bench.type('the("green").spin()')).toContainText("too deep for this browser");
  await expect(await bench.type('the("green").dig(250)')).toContainText("1250");
});
