import { setTimeout } from "node:timers/promises";
import { Connection } from "../../client/connection/connection.ts";
import { callerAt } from "../support/caller.ts";

/** Watches files on one node with the SDK, as a page does. `states` is what it shows now. */
export function watchFiles(url, key, fileIds) {
  const connection = new Connection({ url, key });
  const states = Object.fromEntries(fileIds.map((fileId) => [fileId, null]));
  for (const fileId of fileIds) connection.watch(fileId, ({ state }) => (states[fileId] = state));
  return { states, close: () => connection.close() };
}

/** Follows the log on one node with `events.list`, as a cache does. */
export function followLog(url, key) {
  const events = [];
  const closing = new AbortController();
  const { signal } = closing;
  void (async () => {
    for (let after = 0; !signal.aborted;) {
      const page = await callerAt(url, key)
        .call("events.list", { after, allApps: true, waitMs: 5000 })
        .catch(() => undefined);
      if (page?.ok) {
        events.push(...page.events);
        after = page.revision;
      }
      await setTimeout(250);
    }
  })();
  return { events, close: () => closing.abort() };
}
