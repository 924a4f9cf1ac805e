import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { Doorplate } from "../../client/index.ts";
import { must } from "./caller.ts";
import { startRelay } from "./relay.ts";
import { openSite } from "./vitest.ts";

/** A site with one app, and SDK clients of that app that are closed when the test ends. */
export async function openPrograms(settings = {}) {
  const site = await openSite(settings);
  const app = await site.app("jobs");
  const connect = (options = {}) => {
    const client = new Doorplate({ url: site.url, key: app.key, ...options });
    onTestFinished(() => client.close());
    return client;
  };
  return {
    site,
    app,
    connect,
    /** A client whose network the test can break. */
    async connectByRelay(options = {}) {
      const relay = await startRelay(site.url);
      const client = connect({ url: relay.url, ...options });
      onTestFinished(() => relay.stop());
      await client.connection.ready();
      return { client, relay };
    },
    stateOf: async (fileId: string) =>
      (await must(app.call("locks.status", { fileIds: [fileId] }))).files[0],
  };
}

export const lossOf = async (hold) => {
  if (!hold.signal.aborted) await once(hold.signal, "abort");
  return hold.signal.reason;
};

export const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

export const callsOf = (spy, name) => spy.mock.calls.filter(([called]) => called === name);
