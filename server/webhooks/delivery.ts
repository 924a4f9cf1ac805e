import { setMaxListeners } from "node:events";
import { limits } from "../../client/protocol/limits.ts";
import { isDatabaseFault } from "../db/faults.ts";
import { SECOND } from "../time.ts";
import { due, workShift, type Node } from "./shift.ts";

const LOOK_MS = SECOND;

/** Keeps every webhook that is due at work on this node, each at its own receiver's pace. */
export function startDelivery(node: Node) {
  const stopped = new AbortController();
  setMaxListeners(2 * limits.webhooks, stopped.signal);
  const working = new Map<string, Promise<void>>();

  function report(error: unknown) {
    // The follower has said so already.
    if (!isDatabaseFault(error)) node.log.error({ err: error }, "Cannot deliver webhooks");
  }

  async function dueIds() {
    const view = await node.journal.view();
    const rows = await view.db.webhook.findMany({ where: due(view), select: { id: true } });
    return stopped.signal.aborted ? [] : rows.map(({ id }) => id);
  }

  async function catchUp(id: string) {
    while ((await workShift(node, id, stopped.signal)) && (await dueIds()).includes(id));
  }

  async function look() {
    for (const id of await dueIds()) {
      if (working.has(id)) continue;
      const done = catchUp(id).catch(report);
      working.set(
        id,
        done.finally(() => working.delete(id)),
      );
    }
  }

  let looking: Promise<void> | undefined;
  const timer = setInterval(() => {
    looking ??= look()
      .catch(report)
      .finally(() => (looking = undefined));
  }, LOOK_MS);

  return {
    async stop() {
      clearInterval(timer);
      stopped.abort();
      await looking;
      await Promise.all(working.values());
    },
  };
}
