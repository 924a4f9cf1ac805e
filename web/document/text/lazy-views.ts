import { lazy } from "react";

const views = () => import("./views.ts");

export const Markdown = lazy(async () => ({ default: (await views()).Markdown }));
export const SideBySide = lazy(async () => ({ default: (await views()).SideBySide }));
export const TextEditor = lazy(async () => ({ default: (await views()).TextEditor }));
