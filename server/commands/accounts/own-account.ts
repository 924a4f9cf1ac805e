import { language } from "../../../client/protocol/accounts.ts";
import type { Session } from "../../../client/protocol/index.ts";
import { hashPassword, isPassword } from "../../accounts/passwords.ts";
import { loadPerson, showPerson } from "../../accounts/people.ts";
import { readPolicy } from "../../accounts/policy.ts";
import { mayProlong, prolongSignIn, SIGN_IN_MS } from "../../accounts/sign-ins.ts";
import type { Db } from "../../db/database.ts";
import { isDatabaseFault } from "../../db/faults.ts";
import { invalid, isRefusal, refuse } from "../../refusal.ts";
import { DAY } from "../../time.ts";
import { asPerson } from "../../access/roles.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";
import type { Core } from "../../core/core.ts";
import { updatePerson } from "./people.ts";

export async function sessionOf({ settings }: Core, db: Db, userId: string): Promise<Session> {
  const { heartbeatMs, timeoutMs, idleMs, turnMs, maxUploadBytes } = settings;
  const row = await loadPerson(db, userId);
  return {
    person: showPerson(row),
    language: language.safeParse(row.language).data ?? null,
    hasPassword: row.passwordHash !== null,
    policy: await readPolicy(db),
    settings: {
      heartbeatMs,
      timeoutMs,
      idleMs,
      turnMs,
      maxUploadBytes,
      wopi: settings.wopiUrl && true,
    },
  };
}

/** The changes that put a password of a person's own choosing in place of `password`. */
export async function chosenPassword(password: string, newPassword: string) {
  if (newPassword.normalize("NFKC") === password.normalize("NFKC")) {
    refuse(invalid("newPassword", "must differ from the old one", "same_password"));
  }
  return { passwordHash: await hashPassword(newPassword), mustChangePassword: false };
}

// Not `unauthenticated`, which tells a client that its own credential has ended.
const WRONG = invalid("password", "is wrong", "wrong_password");

export const ownAccountCommands: CommandTable<
  "session.get" | "account.update" | "password.change"
> = {
  "session.get": (call) =>
    readAs(asPerson, call, async ({ db, now }, who) => {
      const { signInId } = who;
      if (signInId && who.expiresAt < now + SIGN_IN_MS - DAY && (await mayProlong(db, signInId))) {
        try {
          await writeAs(asPerson, call, (write) => prolongSignIn(write, signInId));
          who.expiresAt = now + SIGN_IN_MS;
        } catch (error) {
          // People can still read from a full disk, and the next visit prolongs it.
          if (!isDatabaseFault(error)) throw error;
        }
      }
      return sessionOf(call.core, db, who.userId);
    }),

  "account.update": (call, data) =>
    writeAs(asPerson, call, async ({ db }, { userId }) => {
      await db.person.update({ where: { id: userId }, data });
      return {};
    }),

  "password.change": (call, { password, newPassword }) =>
    readAs(asPerson, call, async ({ db }, { userId, signInId, keyId }) => {
      const { core } = call;
      const { passwordHash } = await loadPerson(db, userId);
      let repeated = false as boolean;
      const right = await core.signInGuard.attempt(
        { id: userId, passwordHash },
        String(signInId ?? keyId),
        async () => {
          if (await isPassword(password, passwordHash)) return true;
          // A repeat brings the password that its first run replaced, so only its receipt can tell.
          const answer = call.repeatable
            ? await writeAs(asPerson, call, () => Promise.resolve(WRONG))
            : WRONG;
          return (repeated = !isRefusal(answer));
        },
      );
      if (!right) return WRONG;
      if (repeated) return {};
      const changes = await chosenPassword(password, newPassword);
      return writeAs(asPerson, call, async (write, who) => {
        const person = await loadPerson(write.db, userId);
        if (person.passwordHash !== passwordHash) return WRONG;
        await updatePerson(core, write, person, changes, who);
        return {};
      });
    }),
};
