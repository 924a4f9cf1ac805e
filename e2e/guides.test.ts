import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { openPrograms } from "./support/programs.ts";

function examplesIn(guide, language) {
  const blocks = readFileSync(`docs/${guide}`, "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].filter((block) => block[1] === language).map((block) => block[2]);
}

/** Runs an example, which must print a line for each of its "→" comments. */
async function check(example, program, args) {
  const { site, app } = await openPrograms();
  const env = { ...process.env, DOORPLATE_URL: site.url, DOORPLATE_KEY: app.key, no_proxy: "*" };
  const { stdout } = await promisify(execFile)(program, args, { env });
  const promised = [...example.matchAll(/→ (.*)/g)].map(([, text]) =>
    expect.stringContaining(text),
  );
  expect(stdout.split("\n").filter(Boolean)).toEqual(promised);
}

const [setUp, ...scripts] = examplesIn("programs.md", "js");

test.each(scripts)("the programs guide's script %# prints what it says", async (example) => {
  const source = `${setUp}\n{${example}}\nawait doorplate.close();`;
  const { code } = transformSync(source, { target: "node20", format: "esm" });
  await check(example, process.execPath, ["--input-type=module", "--eval", code]);
});

test.each(["programs.md", "embedding.md"])(
  "the shell lines in %s print what they say",
  async (guide) => {
    const example = examplesIn(guide, "sh").join("");
    // Replies end without a newline, and the checkout's command is not on the path.
    const script = example
      .replace(/^# →.*/gm, "echo")
      .replace(/\bdoorplate (?=run|locks)/g, `"${process.execPath}" dist/server/cli/main.js `);
    await check(example, "sh", ["-ec", script]);
  },
);
