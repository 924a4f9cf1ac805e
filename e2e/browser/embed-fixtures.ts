import { once } from "node:events";
import { createServer } from "node:http";
import { Doorplate } from "doorplate/client";
import express from "express";
import { createHostApp } from "../../examples/host-app/app.js";
import { must } from "../support/caller.ts";
import { test as base, expect, intranetUrl } from "./fixtures.ts";

export { expect };
export const FILE = "contract/1";

const partsOf = (page) => ({
  page,
  banner: page.locator("doorplate-banner"),
  terms: page.locator("form").getByLabel("Terms").first(),
  press: (name) => page.getByRole("button", { name, exact: true }).click(),
  is: (state) => expect(page.locator("doorplate-banner")).toHaveAttribute("state", state),
});

export const test = base.extend({
  /** The example app, on an origin of its own. Its pages reach Doorplate through `line`. */
  host: async ({ site, line, visit }, use) => {
    const server = createServer();
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = intranetUrl(`http://127.0.0.1:${server.address().port}`, "oa.test");
    const app = await site.app("oa", { origins: [url] });
    const admin = await site.person("root", { name: "Grace Ho", admin: true });
    const doorplate = new Doorplate({ url: site.url, key: app.key });
    const routes = createHostApp(doorplate, line.url);
    const state = async () => (await must(app.call("locks.status", { fileIds: [FILE] }))).files[0];

    const host = {
      url,
      app,
      state,
      /** Runs before the app's own routes. */
      before: (request, response, next) => next(),
      /** Changes the markup that the app sends from now on, to stand for a different host's. */
      rewrite(change) {
        host.before = (_request, response, next) => {
          response.send = (body) => express.response.send.call(response, change(body));
          next();
        };
      },
      async signIn(name, options = {}) {
        const page = await visit({ baseURL: url, ...options });
        await page.goto("/");
        await page.getByRole("button", { name }).click();
        await expect(page.getByRole("heading")).toHaveText("Contracts");
        return partsOf(page);
      },
      async open(name, expected) {
        const person = await host.signIn(name);
        await person.page.goto("/contracts/1");
        await person.is(expected);
        return person;
      },
      async anotherTab({ page }) {
        return partsOf(await page.context().newPage());
      },
      async forceUnlock(reason) {
        const { fence } = (await state()).lock;
        const reply = await admin.call("locks.break", { app: "oa", fileId: FILE, fence, reason });
        expect(reply.ok).toBe(true);
      },
    };
    server.on("request", (request, response) =>
      host.before(request, response, () => routes(request, response)),
    );
    await use(host);
    await doorplate.close();
    server.close();
    server.closeAllConnections();
  },
});
