import { chromium } from "@playwright/test";
import { findProgram } from "../../scripts/programs.mjs";
import { must } from "../support/caller.ts";

/** Lends `work` a browser's page, signed in as the first seeded person, whose caller is `admin`. */
export async function withPage(node, admin, work) {
  const password = "correct horse battery";
  await must(admin.call("people.update", { userId: "p0", password }));
  const browser = await chromium.launch({
    executablePath: findProgram("chromium-headless-shell"),
    args: ["--disable-background-networking"],
  });
  try {
    const page = await browser.newPage();
    await page.request.post(`${node.url}/api/v1/sign-in`, { data: { username: "p0", password } });
    return await work(page);
  } finally {
    await browser.close();
  }
}
