// The system's own Firefox and WebKit, driven by WebDriver, since Playwright drives only its patched builds of them.

import { expect, test as base } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { Builder, By, Key, type WebDriver, type WebElement } from "selenium-webdriver";

export type Browser = "firefox" | "webkit";

interface Driver {
  program: string;
  capabilities: object;
  needsDisplay: boolean;
}

const DRIVERS: Record<Browser, Driver> = {
  firefox: {
    program: "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
    needsDisplay: false,
  },
  webkit: { program: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" }, needsDisplay: true },
};

const PATIENCE_MS = 30_000;

/** A browser's one tab. Each step waits for its element, as Playwright's do. */
export class Tab {
  constructor(private readonly driver: WebDriver) {}

  async visit(address: string) {
    await this.driver.get(address);
    await this.watchForErrors();
  }

  async reload() {
    await this.expectNoErrors();
    await this.driver.navigate().refresh();
    await this.watchForErrors();
  }

  evaluate<Result>(script: () => Result): Promise<Awaited<Result>> {
    return this.driver.executeScript(script);
  }

  /** The text of the last element that `selector` finds. */
  expectText(selector: string) {
    const lastText = (selector: string) => [...document.querySelectorAll(selector)].at(-1)?.textContent ?? "";
    return expect.poll(() => this.driver.executeScript<string>(lastText, selector), { message: selector });
  }

  async press(name: string) {
    await this.use(button(name), (it) => it.click());
  }

  async type(line: string) {
    await this.use(By.css('[aria-label="Prompt"]'), (it) => it.sendKeys(line, Key.ENTER));
    await this.expectText("[role=log]").toContain(line);
    await expect.poll(() => this.driver.findElements(button("Stop"))).toHaveLength(0);
  }

  async upload(path: string) {
    await this.use(By.css("input[type=file]:not([webkitdirectory])"), (it) => it.sendKeys(path));
  }

  /** Types at the end of the file in the editor. */
  async append(text: string) {
    await this.use(By.css(".cm-content"), (it) => it.click());
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys(Key.END).keyUp(Key.CONTROL).perform();
    await this.driver.actions().sendKeys(text).perform();
  }

  async expectNoErrors() {
    expect(await this.evaluate(() => document.documentElement.dataset.error ?? null)).toBeNull();
  }

  private async watchForErrors() {
    await this.evaluate(() => {
      const { dataset } = document.documentElement;
      // An event with no error is only a notice, such as that a ResizeObserver will go on in the next frame.
      addEventListener("error", (event) => {
        if (event.error) dataset.error = event.message;
      });
      addEventListener("unhandledrejection", (event) => (dataset.error = String(event.reason)));
    });
  }

  private async use(locator: By, action: (element: WebElement) => Promise<void>) {
    await expect(async () => action(await this.driver.findElement(locator))).toPass({ timeout: PATIENCE_MS });
  }
}

function button(name: string): By {
  return By.xpath(`//button[@aria-label="${name}" or normalize-space(text())="${name}"]`);
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export const test = base.extend<{ otherBrowser: Browser; display: string | undefined; server: string; tab: Tab }>({
  otherBrowser: ["firefox", { option: true }],

  display: async ({ otherBrowser }, use) => {
    if (!DRIVERS[otherBrowser].needsDisplay) return use(undefined);
    // Xvfb chooses a free display, and writes its number once it is ready.
    const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x960x24"]);
    await once(xvfb, "spawn");
    const [number] = (await once(xvfb.stdout, "data")) as [Buffer];
    await use(`:${String(number).trim()}`);
    xvfb.kill();
  },

  server: async ({ otherBrowser, display }, use) => {
    const port = await freePort();
    const env = { ...process.env, DISPLAY: display };
    const server = spawn(DRIVERS[otherBrowser].program, [`--port=${port}`], { env, stdio: "ignore" });
    await once(server, "spawn");
    try {
      const address = `http://127.0.0.1:${port}`;
      await expect(() => fetch(`${address}/status`)).toPass({ timeout: PATIENCE_MS });
      await use(address);
    } finally {
      server.kill();
    }
  },

  tab: async ({ otherBrowser, server }, use, info) => {
    const driver = await new Builder().usingServer(server).withCapabilities(DRIVERS[otherBrowser].capabilities).build();
    try {
      await driver.manage().window().setRect({ width: 1400, height: 960 });
      const tab = new Tab(driver);
      await use(tab);
      // Playwright's own report of a failure cannot see into this browser.
      const picture = Buffer.from(await driver.takeScreenshot(), "base64");
      writeFileSync(info.outputPath("last.png"), picture);
      await tab.expectNoErrors();
    } finally {
      await driver.quit();
    }
  },
});
