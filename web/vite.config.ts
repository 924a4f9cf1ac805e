import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  // Relative, so that one build works at any sub-path: the server rewrites <base>.
  base: "./",
  plugins: [react()],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The last Chrome for Windows 7, which many offices still run.
    target: ["chrome109", "firefox121", "safari16.4"],
    chunkSizeWarningLimit: 1500,
  },
});
