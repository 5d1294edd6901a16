import { defineConfig } from "vite";

export default defineConfig({
  // So that `dist` works under any path.
  base: "./",
  build: { target: "es2023", cssTarget: "chrome123", chunkSizeWarningLimit: 1000 },
});
