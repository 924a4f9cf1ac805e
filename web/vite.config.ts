import react from "@vitejs/plugin-react";
import { cpSync } from "node:fs";
import path from "node:path";
import { defineConfig, type Plugin } from "vite";

/** pdf.js fetches these by name as a PDF needs them, and an intranet can reach no CDN. */
const pdfResources: Plugin = {
  name: "pdf-resources",
  writeBundle({ dir = "" }) {
    for (const name of ["cmaps", "standard_fonts", "wasm"]) {
      const source = path.join(import.meta.dirname, "../node_modules/pdfjs-dist", name);
      cpSync(source, path.join(dir, "pdfjs", name), { recursive: true });
    }
  },
};

/** The Word editor holds code, icons and tables under other licences than its own. */
const editorNotices: Plugin = {
  name: "editor-notices",
  writeBundle({ dir = "" }) {
    const ofPictures = "node_modules/emf-converter/THIRD_PARTY_NOTICES";
    for (const name of ["licenses", "THIRD_PARTY_NOTICES.md", ofPictures]) {
      const source = path.join(import.meta.dirname, "../node_modules/@docx-editor.dev/core", name);
      cpSync(source, path.join(dir, "licenses/docx-editor", path.basename(name)), {
        recursive: true,
      });
    }
  },
};

export default defineConfig({
  root: import.meta.dirname,
  // Relative, so that one build works at any sub-path: the server rewrites <base>.
  base: "./",
  plugins: [react(), pdfResources, editorNotices],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    license: { fileName: "licenses/bundled.md" },
    // The last Chrome for Windows 7, which many offices still run.
    target: ["chrome109", "firefox121", "safari16.4"],
    // Preloading only saves time, so a browser without it needs no stand-in.
    modulePreload: { polyfill: false },
    // Left alone, what the first load shares with later pages is cut into a hundred small files,
    // which compress far worse than one.
    rolldownOptions: {
      output: {
        codeSplitting: { groups: [{ name: "shell", tags: ["$initial"] }] },
        // The first load lists every later file by name.
        chunkFileNames: "assets/[hash].js",
      },
    },
    // The Word editor, which only Edit fetches.
    chunkSizeWarningLimit: 5000,
  },
});
