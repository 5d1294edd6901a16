import { defineConfig } from "@playwright/test";
import tests from "./playwright.config";

// The browser's figures in docs/performance.md.
export default defineConfig({ ...tests, testMatch: "*.bench.ts", workers: 1 });
