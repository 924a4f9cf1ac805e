import { createRequire } from "node:module";
import path from "node:path";

/** The folder of package.json, the same whether this runs from source or from dist/. */
export const packageRoot = path.dirname(
  createRequire(import.meta.url).resolve("doorplate/package.json"),
);
