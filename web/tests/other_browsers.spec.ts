// The main flows of both pages in Firefox and WebKit. The other files test the details, in Chromium.

import { expect } from "@playwright/test";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { askworld, BARD, storedText } from "./bench";
import { test } from "./webdriver";

const LOG = "[role=log]";
const EXCHANGE = "[role=log] .exchange";
const EDITOR = ".cm-content";
const STATUS = 'nav[aria-label="Status"]';

for (const otherBrowser of ["firefox", "webkit"] as const) {
  test.describe(otherBrowser, () => {
    test.use({ otherBrowser });

    test("the workbench runs commands and an edited file, and has them after a reload", async ({ tab, baseURL }) => {
      await tab.visit(baseURL ?? "");
      await tab.expectText(LOG).toContain("Opened");
      await tab.type("ask alyssa go south");
      await tab.expectText(EXCHANGE).toContain("bart-statue");
      const linkLine = () => getComputedStyle(document.querySelector("[role=log] .link")!).textDecorationLine;
      await expect.poll(() => tab.evaluate(linkLine)).toBe("underline");

      const path = test.info().outputPath("bard.rhai");
      writeFileSync(path, BARD);
      await tab.upload(path);
      await tab.expectText(EDITOR).toContain("bard.sing");
      await tab.append("fn bard.count() { this.verses * 111 }");
      await tab.press("Load");
      await tab.expectText(LOG).toContain(":load bard.rhai");
      await tab.type("ask bo sing");
      await tab.expectText(EXCHANGE).toContain("la!");
      await tab.type('the("bo").sing()');
      await tab.type("ask bo count");
      await tab.expectText(EXCHANGE).toContain("222");

      await expect.poll(() => tab.evaluate(storedText)).toContain("ask bo count");
      await tab.reload();
      await tab.expectText(EDITOR).toContain("this.verses * 111");
      await tab.expectText(LOG).toContain("ask alyssa go south");
      await tab.type(":undo");
      await tab.type('the("bo").count()');
      await tab.expectText(EXCHANGE).toContain("111");

      // Each browser has a stack of its own size, and its own way to say that it is full.
      await tab.type("fn place.dig(n) { if n == 0 { 1000 } else { 1 + this.dig(n - 1) } }");
      await tab.type('the("green").dig(-1)');
      await tab.expectText(EXCHANGE).toContain("too deep");
      await tab.type('the("green").dig(250)');
      await tab.expectText(EXCHANGE).toContain("1250");
    });

    test("a published game is played, undone, saved and restored, and goes on after a reload", async ({ tab }) => {
      const path = test.info().outputPath("cloak.html");
      askworld(["publish", "cloak", "-o", path]);
      await tab.visit(pathToFileURL(path).href);
      await tab.expectText(STATUS).toContain("Foyer");
      await tab.type("go west");
      await tab.expectText(STATUS).toContain("Cloakroom");
      await tab.press("Undo");
      await tab.expectText(STATUS).toContain("Foyer");
      await tab.press("west");
      await tab.expectText(STATUS).toContain("Cloakroom");
      await tab.type("hang cloak on hook");
      await tab.type("save hung");
      await tab.type("go east");
      await tab.expectText(STATUS).toContain("Foyer");

      await expect.poll(() => tab.evaluate(storedText)).toContain("go east");
      await tab.reload();
      await tab.expectText(LOG).toContain("hang cloak on hook");
      await tab.expectText(STATUS).toContain("Foyer");
      await tab.type("restore hung");
      await tab.expectText(STATUS).toContain("Cloakroom");
      await tab.type("e. s. read message");
      await tab.expectText(LOG).toContain("You have won");
    });
  });
}
