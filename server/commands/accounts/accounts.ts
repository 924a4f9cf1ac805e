import type { Result, Someone } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { stockReasons } from "../../../client/protocol/stock-reasons.ts";
import { asAdmin, asPerson } from "../../access/roles.ts";
import { addApp, changeApp, findApp, listApps } from "../../accounts/apps.ts";
import type { PersonCaller } from "../../accounts/callers.ts";
import { createKey, listKeys, reissueKey, revokeKey, type KeyHolder } from "../../accounts/keys.ts";
import { loadPerson } from "../../accounts/people.ts";
import { changePolicy } from "../../accounts/policy.ts";
import type { Db } from "../../db/database.ts";
import type { Write } from "../../journal/write.ts";
import { evictAll } from "../../locks/evict.ts";
import { forbidden, invalid, notFound, refuse, tooLarge } from "../../refusal.ts";
import { readAs, viewFor, writeAs, type CommandTable } from "../call.ts";

/** One write for all of a busy key's locks could time out, and so leave a leaked key valid. */
const REVOKE_SLICE = 1000;

async function keyHolder(
  db: Db,
  who: PersonCaller,
  app?: string,
  userId?: string,
): Promise<KeyHolder> {
  if (app !== undefined && userId !== undefined) refuse(invalid("userId", "cannot go with app"));
  if (app === undefined && (userId ?? who.userId) === who.userId) return { personId: who.userId };
  asAdmin(who);
  return app === undefined
    ? { personId: (await loadPerson(db, String(userId))).id }
    : { appName: (await findApp(db, app)).name };
}

const withFreshSecret = (app?: string) => (write: Write, who: PersonCaller) => ({
  keep: ({ id }: Result<"keys.create">) => id,
  again: async (id: string) => reissueKey(write, await keyHolder(write.db, who, app), id, who),
});

export const accountCommands: CommandTable<
  | "policy.update"
  | `apps.${"list" | "add" | "update"}`
  | `keys.${"list" | "create" | "revoke"}`
  | `tickets.${"create" | "renew"}`
> = {
  "policy.update": (call, input) =>
    writeAs(asAdmin, call, (write, actor) => changePolicy(write, input, actor)),

  "apps.list": (call) => readAs(asAdmin, call, async ({ db }) => ({ apps: await listApps(db) })),

  "apps.add": (call, input) =>
    writeAs(
      asAdmin,
      call,
      async (write, actor) => {
        await addApp(write, input, actor);
        return createKey(write, { appName: input.name }, actor);
      },
      withFreshSecret(input.name),
    ),

  "apps.update": (call, input) =>
    writeAs(asAdmin, call, (write, actor) => changeApp(write, input, actor)),

  "keys.list": (call, { app, userId }) =>
    readAs(asPerson, call, async ({ db }, who) => ({
      keys: await listKeys(db, await keyHolder(db, who, app, userId)),
    })),

  "keys.create": (call, { app, label }) =>
    writeAs(
      asPerson,
      call,
      async (write, who) => createKey(write, await keyHolder(write.db, who, app), who, label),
      withFreshSecret(app),
    ),

  async "keys.revoke"(call, { id }) {
    const evictSlice = (write: Write, actor: Someone) =>
      evictAll(call.core.locks, write, {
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
      const { userId, userName } = actor;
      return { actor: { userId, userName }, ...(await evictSlice(write, actor)) };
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
    await core.callers.recheck(await core.journal.view(), next);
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
