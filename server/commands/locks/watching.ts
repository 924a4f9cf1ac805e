import type { Input } from "../../../client/protocol/index.ts";
import { listApps } from "../../accounts/apps.ts";
import { ACCOUNTS, DOCUMENTS, NUDGES, showEvent, type EventRow } from "../../journal/events.ts";
import { scanEvents } from "../../journal/scan.ts";
import { listLocks } from "../../locks/list.ts";
import { forbidden, invalid, refuse, unavailable } from "../../refusal.ts";
import { asAdmin } from "../../access/roles.ts";
import { viewFor, type Call, type CommandTable } from "../call.ts";
import { enterSpace, readFilter, spaceOf } from "../../access/spaces.ts";

/** The files of a request that the caller may read. A ticket is told when it asks for too much. */
async function visibleFiles(call: Call, { fileIds, app }: Input<"locks.status">) {
  const { caller } = call;
  const { db } = await viewFor(call);
  const space = spaceOf(caller, app);
  await enterSpace(db, caller, space);
  const visible = fileIds.filter(await readFilter(db, caller, fileIds, space));
  if (caller.type === "ticket" && visible.length < fileIds.length) {
    refuse(forbidden("The ticket does not cover all of these files."));
  }
  return visible.map((fileId) => ({ space, fileId }));
}

const idsOf = (files: { fileId: string }[]) => new Set(files.map((file) => file.fileId));

const socketOf = (call: Call) => call.connection ?? refuse(invalid("command", "needs a socket"));

export const readingCommands: CommandTable<
  "locks.status" | "locks.watch" | "locks.unwatch" | "locks.list" | "events.list"
> = {
  "locks.status": async (call, input) => call.core.locks.states(await visibleFiles(call, input)),

  "locks.watch": (call, input) =>
    call.core.connections.inOrder(socketOf(call), async () => {
      const { connections, locks } = call.core;
      const socket = socketOf(call);
      const files = await visibleFiles(call, input);
      // Watch first and read second, or a change between the two would be missed.
      connections.watch(socket, files);
      if (spaceOf(call.caller, input.app) !== DOCUMENTS) return locks.states(files);

      const before = idsOf(files);
      for (const fileId of input.fileIds) if (!before.has(fileId)) connections.miss(socket, fileId);
      const states = await locks.states(files);
      // The same holds for access, which may have changed before the socket was listening.
      const after = idsOf(await visibleFiles(call, input));
      for (const fileId of input.fileIds)
        connections.setReadable(socket, fileId, after.has(fileId));
      return { ...states, files: states.files.filter(({ fileId }) => after.has(fileId)) };
    }),

  "locks.unwatch": (call, input) =>
    call.core.connections.inOrder(socketOf(call), async () => {
      const space = spaceOf(call.caller, input.app);
      for (const fileId of input.fileIds)
        call.core.connections.unwatch(socketOf(call), { space, fileId });
      return call.core.locks.states(await visibleFiles(call, input));
    }),

  async "locks.list"(call, input) {
    const { caller } = call;
    const view = await viewFor(call);
    if (caller.type !== "app" || input.allApps) asAdmin(caller);
    const space = spaceOf(caller, input.app);
    await enterSpace(view.db, caller, space);
    const apps = input.allApps ? await listApps(view.db) : undefined;
    const spaces = apps ? [DOCUMENTS, ...apps.map((app) => app.name)] : [space];
    return listLocks(view, { ...input, spaces });
  },

  async "events.list"(call, input) {
    const endsAt = performance.now() + input.waitMs;
    const space = input.allApps ? undefined : spaceOf(call.caller, input.app);
    let { after } = input;
    for (;;) {
      const page = await eventsAfter(call, space, after, input.limit);
      if ("ok" in page) return page;
      const { events, revision } = page;
      const leftMs = endsAt - performance.now();
      if (events.length > 0 || leftMs <= 0 || call.signal.aborted) return page;
      await call.core.follower.next(revision, space, leftMs, call.signal);
      after = revision;
    }
  },
};

/** How many events are read at a time for a caller who may see few of them. */
const FILTER_SLICE = 500;

/** With no `space`, those of the documents and of every app. */
async function eventsAfter(call: Call, space: string | undefined, after: number, limit: number) {
  const { caller } = call;
  const { db, revision: head } = await viewFor(call);
  if (space === undefined) asAdmin(caller);
  else await enterSpace(db, caller, space);

  const seesAll =
    space === undefined || caller.type === "app" || (caller.type === "person" && caller.admin);
  const where = { space: space ?? { notIn: [ACCOUNTS, NUDGES] } };
  const take = seesAll ? limit : FILTER_SLICE;
  const found: EventRow[] = [];
  for await (const rows of scanEvents(db, head, { where, order: "asc", from: after, take })) {
    const fileIds = rows.map((row) => row.fileId);
    const visible = seesAll ? () => true : await readFilter(db, caller, fileIds, space);
    found.push(...rows.filter((row) => visible(row.fileId)));
    if (found.length >= limit) break;
    if (rows.length === take && call.signal.aborted) return unavailable("The read was cut short.");
  }
  // Looked at after the read, or a prune between the two would pass for a quiet stretch.
  if (after > head || after < (await call.core.journal.view()).prunedThrough) {
    const detail = "The events after this cursor are not kept. Read the state afresh.";
    return { ok: false, code: "resync", detail, revision: head } as const;
  }
  const events = found.slice(0, limit).map(showEvent);
  return { events, revision: events[limit - 1]?.revision ?? head };
}
