import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const chromium = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
// Not at the root, since a course page never is.
const port = process.env.PORT ?? "4179";
const url = `http://localhost:${port}/some/course/`;

export default defineConfig({
  testDir: "tests",
  outputDir: "build-output/tests",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  use: {
    baseURL: url,
    serviceWorkers: "block",
    viewport: { width: 1400, height: 860 },
    launchOptions: { executablePath: chromium },
  },
  webServer: { command: `vite preview --port ${port} --strictPort --base /some/course/`, url },
});
