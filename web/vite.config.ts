import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { viteSingleFile } from "vite-plugin-singlefile";

const build = { target: "es2023", cssTarget: "chrome123", chunkSizeWarningLimit: 2000 };

const offline = () =>
  VitePWA({
    strategies: "injectManifest",
    srcDir: "src/offline",
    filename: "service_worker.ts",
    injectRegister: false,
    manifest: false,
    injectManifest: {
      globPatterns: ["index.html", "assets/**"],
      maximumFileSizeToCacheInBytes: 64 << 20,
      rollupFormat: "iife",
    },
  });

// The player is one file, for `askworld publish` to fill in. The workbench is a folder, which works under any path.
// It also has the pages of `askworld serve`.
export default defineConfig(({ mode }) =>
  mode === "player"
    ? {
        plugins: [viteSingleFile()],
        build: { ...build, outDir: "embedded", emptyOutDir: false, rollupOptions: { input: "player.html" } },
      }
    : {
        base: "./",
        plugins: [offline()],
        build: { ...build, rollupOptions: { input: ["index.html", "join.html", "host.html"] } },
      },
);
