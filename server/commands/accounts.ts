import type { Someone } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { addApp, changeApp, findApp, listApps } from "../accounts/apps.ts";
import { confirm, type PersonCaller } from "../accounts/callers.ts";
import { createKey, listKeys, revokeKey, type KeyHolder } from "../accounts/keys.ts";
import { hashPassword } from "../accounts/passwords.ts";
import {
  addPerson,
  changePerson,
  findPerson,
  listPeople,
  requireAnAdminLeft,
} from "../accounts/people.ts";
import { changePolicy } from "../accounts/policy.ts";
import { endSignInsOf } from "../accounts/sign-ins.ts";
import type { Db, Prisma } from "../db/database.ts";
import { enforceAccess } from "../documents/access.ts";
import { DOCUMENTS } from "../journal/events.ts";
import type { Write } from "../journal/write.ts";
import type { Claim } from "../locks/record.ts";
import { evict } from "../locks/rules/release.ts";
import { forbidden, notFound, refuse, tooLarge } from "../refusal.ts";
import { asAdmin, asPerson, readAs, viewFor, writeAs, type Call, type Handlers } from "./call.ts";
import { enterSpace, guestId } from "./scope.ts";

interface Eviction {
  where: Prisma.FileLockWhereInput & Prisma.WaiterWhereInput;
  mustGo: (claim: Claim) => boolean;
  actor: Someone;
  reason: string;
  take?: number;
}

/** Ends matching locks and places in this same write. Says how many locks broke, and if more may match. */
async function evictAll(
  { core }: Call,
  write: Write,
  { where, mustGo, actor, reason, take }: Eviction,
) {
  const before = write.events.length;
  const keys = await core.locks.loadClaimed(write, where, take);
  for (const key of keys)
    await core.locks.apply(write, key, (file) => evict(file, actor, reason, mustGo));
  const broken = write.events.slice(before).filter((event) => event.type === "broken").length;
  return { broken, more: keys.length >= (take ?? Infinity) };
}

/** One write for all of a busy key's locks could time out, and so leave a leaked key valid. */
const REVOKE_SLICE = 1000;

const allOf = (space: string, userId: string) => ({
  where: { space, userId },
  mustGo: (claim: Claim) => claim.userId === userId,
});

async function keyHolder(db: Db, who: PersonCaller, app?: string): Promise<KeyHolder> {
  if (app === undefined) return { personId: who.userId };
  asAdmin(who);
  return { appName: (await findApp(db, app)).name };
}

/** Hashing is slow, so it is done outside the write; and only for a caller who may go on. */
const hashForAdmin = (call: Call, password: string) =>
  readAs(asAdmin, call, () => hashPassword(password));

export const accountCommands: Handlers<
  | `people.${"list" | "add" | "update" | "free"}`
  | "policy.update"
  | `apps.${"list" | "add" | "update"}`
  | `keys.${"list" | "create" | "revoke"}`
  | `tickets.${"create" | "renew"}`
> = {
  "people.list": (call, input) =>
    readAs(asPerson, call, ({ db }, who) => listPeople(db, input, who.admin)),

  async "people.add"(call, { password, ...person }) {
    const passwordHash = await hashForAdmin(call, password);
    return writeAs(asAdmin, call, (write, actor) =>
      addPerson(write, { ...person, passwordHash }, actor),
    );
  },

  async "people.update"(call, { userId, password, ...changes }) {
    const passwordHash = password === undefined ? undefined : await hashForAdmin(call, password);
    return writeAs(asAdmin, call, async (write, actor) => {
      const { db } = write;
      const before = await findPerson(db, userId);
      const after = await changePerson(write, before, { ...changes, passwordHash }, actor);
      const lostAdmin = before.admin && (!after.admin || after.disabled);
      // The command line can always make another admin. The web app could not.
      if (lostAdmin && (actor.keyId ?? actor.signInId)) await requireAnAdminLeft(db);

      if (after.disabled) await endSignInsOf(write, userId);
      else if (passwordHash) {
        await endSignInsOf(write, userId, actor.signInId ?? undefined);
        await db.editLink.deleteMany({ where: { personId: userId, keyId: null } });
      }

      const reason = after.disabled ? stockReasons.disabled : stockReasons.noLongerAdmin;
      if (after.disabled) {
        await evictAll(call, write, { ...allOf(DOCUMENTS, userId), actor, reason });
        await db.editLink.deleteMany({ where: { personId: userId } });
      }
      if (lostAdmin) {
        for (const app of await listApps(db)) {
          await evictAll(call, write, { ...allOf(app.name, guestId(userId)), actor, reason });
        }
        const claimed = await call.core.locks.loadClaimed(write, { space: DOCUMENTS, userId });
        const links = await db.editLink.findMany({ where: { personId: userId } });
        const ids = [
          ...claimed.map((file) => file.fileId),
          ...links.map((link) => link.documentId),
        ];
        for (const fileId of new Set(ids)) {
          await enforceAccess(write, call.core.locks, fileId, { actor, reason });
        }
      }
      return after;
    });
  },

  "people.free": (call, { userId, app, reason }) =>
    writeAs(asAdmin, call, async (write, actor) => {
      const space = app ?? DOCUMENTS;
      await enterSpace(write.db, actor, space);
      const { broken } = await evictAll(call, write, { ...allOf(space, userId), actor, reason });
      return { broken };
    }),

  "policy.update": (call, input) =>
    writeAs(asAdmin, call, (write, actor) => changePolicy(write, input, actor)),

  "apps.list": (call) => readAs(asAdmin, call, async ({ db }) => ({ apps: await listApps(db) })),

  "apps.add": (call, input) =>
    writeAs(asAdmin, call, async (write, actor) => {
      await addApp(write, input, actor);
      return createKey(write, { appName: input.name }, actor);
    }),

  "apps.update": (call, input) =>
    writeAs(asAdmin, call, (write, actor) => changeApp(write, input, actor)),

  "keys.list": (call, { app }) =>
    readAs(asPerson, call, async ({ db }, who) => ({
      keys: await listKeys(db, await keyHolder(db, who, app)),
    })),

  "keys.create": (call, { app, label }) =>
    writeAs(asPerson, call, async (write, who) =>
      createKey(write, await keyHolder(write.db, who, app), who, label),
    ),

  async "keys.revoke"(call, { id }) {
    const evictSlice = (write: Write, actor: Someone) =>
      evictAll(call, write, {
        // A check-out, or an ask for one, belongs to its person rather than to the key.
        where: { keyId: id, kind: { not: "checkout" } },
        mustGo: (claim) => claim.keyId === id && claim.kind !== "checkout",
        actor,
        reason: stockReasons.keyRevoked,
        take: REVOKE_SLICE,
      });
    const first = await writeAs(asPerson, call, async (write, actor) => {
      const key = await write.db.key.findUnique({ where: { id } });
      if (!key || (!actor.admin && key.personId !== actor.userId))
        refuse(notFound("There is no such key."));
      await revokeKey(write, id, actor);
      return { actor, ...(await evictSlice(write, actor)) };
    });
    for (let { more } = first; more;) {
      ({ more } = await call.core.journal.write((write) => evictSlice(write, first.actor)));
    }
    return {};
  },

  async "tickets.create"(call, { ttlMs, ...claims }) {
    const { now } = await viewFor(call);
    const { type, keyId } = call.caller;
    if (type !== "app" || keyId === null) return forbidden("Only an app's key makes tickets.");
    const ticket = await call.core.signer.sign("ticket", {
      ...claims,
      keyId,
      ttlMs,
      expiresAt: now + ttlMs,
    });
    if (ticket.length <= limits.ticketBytes) return { ticket };
    return tooLarge(
      "fileIds: too many or too long for one ticket, which travels in a header.",
      limits.ticketBytes,
    );
  },

  async "tickets.renew"({ core, caller, connection }, { ticket }) {
    const next = await core.callers.ofBearer(ticket);
    await confirm(await core.journal.view(), next);
    const samePerson =
      caller.type === "ticket" &&
      next.type === "ticket" &&
      next.app.name === caller.app.name &&
      next.userId === caller.userId;
    if (!connection || !samePerson)
      return forbidden("The ticket must be for this socket's own person.");
    connection.caller = next;
    return {};
  },
};
