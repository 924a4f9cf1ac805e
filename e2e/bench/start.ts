import { chromium } from "@playwright/test";
import { findProgram } from "../../scripts/programs.mjs";
import { must } from "../support/caller.ts";
import { median, repeat, report, timed } from "./measure.ts";
import { keyOf, seedPeople } from "./seed.ts";
import { withDoorplate } from "./subject.ts";

export const start = () =>
  withDoorplate({ seed: (core) => seedPeople(core, 1) }, async ({ node, caller }) => {
    const starts = await repeat(3, async () => {
      await node.end("SIGTERM");
      return timed(() => node.start());
    });
    report("From start to ready", median(starts) / 1000, "s");

    const password = "correct horse battery";
    await must(caller(keyOf(0)).call("people.update", { userId: "p0", password }));
    await must(caller(keyOf(0)).upload("first.txt", ""));
    const browser = await chromium.launch({
      executablePath: findProgram("chromium-headless-shell"),
      args: ["--disable-background-networking"],
    });
    try {
      const page = await browser.newPage();
      await page.request.post(`${node.url}/api/v1/sign-in`, { data: { username: "p0", password } });
      await page.goto(node.url);
      await page.getByText("first.txt").first().waitFor();
      const sizes = await page.evaluate(() =>
        performance.getEntries().map((entry) => entry.encodedBodySize ?? 0),
      );
      report(
        "The web app's first load, to the file list, compressed",
        sizes.reduce((a, b) => a + b) / 1000,
        "KB",
      );
    } finally {
      await browser.close();
    }
  });
