import { asPerson, readAs, writeAs, type Handlers } from "./call.ts";
import { pageOfEvents } from "./history.ts";

const MAX_UNREAD = 999;

export const inboxCommands: Handlers<"inbox.list" | "inbox.read"> = {
  "inbox.list": (call, input) =>
    readAs(asPerson, call, async ({ db }, who) => {
      const notify = who.userId;
      const { inboxRead } = await db.person.findUniqueOrThrow({ where: { id: notify } });
      const unseen = { notify, revision: { gt: inboxRead } };
      const unread = await pageOfEvents(db, unseen, { limit: MAX_UNREAD }, who);
      const page = await pageOfEvents(db, { notify }, input, who);
      return { ...page, unread: unread.events.length, readThrough: Number(inboxRead) };
    }),

  "inbox.read": (call, { through }) =>
    writeAs(asPerson, call, async ({ db, revision }, who) => {
      const inboxRead = Math.min(through, revision);
      await db.person.updateMany({
        where: { id: who.userId, inboxRead: { lt: inboxRead } },
        data: { inboxRead },
      });
      return {};
    }),
};
