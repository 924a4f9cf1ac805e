import { readFileSync } from "node:fs";

/** The code blocks of one language in a page of the manual. */
export function examplesIn(guide, language) {
  const blocks = readFileSync(`docs/${guide}`, "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}
