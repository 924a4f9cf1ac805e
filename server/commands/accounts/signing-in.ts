import type { z } from "zod";
import type { signInRoutes } from "../../../client/protocol/accounts.ts";
import { accountName } from "../../../client/protocol/fields.ts";
import { hashPassword, isPassword } from "../../accounts/passwords.ts";
import { addPerson, hasAdmin, someoneOf } from "../../accounts/people.ts";
import { endSignIn, startSignIn } from "../../accounts/sign-ins.ts";
import { forbidden, refuse, unauthenticated } from "../../refusal.ts";
import { DAY } from "../../time.ts";
import { asPerson } from "../../access/roles.ts";
import { writeAs, type Call } from "../call.ts";
import type { Core } from "../../core/core.ts";
import { releaseSignIns } from "../../locks/evict.ts";
import { chosenPassword, sessionOf } from "./own-account.ts";
import { updatePerson } from "./people.ts";

export type Body<Route extends keyof typeof signInRoutes> = z.output<
  (typeof signInRoutes)[Route]["body"]
>;

const WRONG = unauthenticated("The username or the password is wrong.", "wrong_password");

export async function signIn(core: Core, body: Body<"signIn">, address: string) {
  const { username, password, newPassword } = body;
  const where = { id: accountName.safeParse(username).data ?? "", disabled: false };
  const found = await core.journal.database.read.person.findUnique({ where });
  const right = await core.signInGuard.attempt(found ?? where, address, () =>
    isPassword(password, found?.passwordHash),
  );
  if (!right) refuse(WRONG);
  // A first password never gets a sign-in, so no command has to look out for one.
  if (found?.mustChangePassword && newPassword === undefined) {
    refuse(forbidden("This is a first password. Send newPassword too.", "must_change_password"));
  }
  const changes = newPassword && (await chosenPassword(password, newPassword));
  return core.journal.write(async (write) => {
    // The password may have been changed while it was being checked.
    const person = await write.db.person.findUnique({ where });
    if (!person || person.passwordHash !== found?.passwordHash) refuse(WRONG);
    if (changes) await updatePerson(core, write, person, changes, someoneOf(person));
    const cookie = await startSignIn(write, someoneOf(person));
    return { cookie, session: await sessionOf(core, write.db, person.id) };
  });
}

export const signOut = (call: Call) =>
  writeAs(asPerson, call, async (write, who) => {
    if (!who.signInId) return;
    await endSignIn(write, who.signInId, who);
    await releaseSignIns(call.core.locks, write, who.userId, [who.signInId]);
  });

/** The secret of the first-start link, while there is no admin. The first admin ends every such link. */
export async function setupSecret({ journal, signer }: Core) {
  const { db, now } = await journal.view();
  return (await hasAdmin(db)) ? undefined : signer.sign("setup", { expiresAt: now + 7 * DAY });
}

export async function setUp(core: Core, { secret, password, ...person }: Body<"setUp">) {
  const link = await core.signer.read("setup", secret);
  const over = forbidden(
    "This link is used up or not valid. Sign in, or restart for a new one.",
    "setup_over",
  );
  if (!link) refuse(over);
  const passwordHash = await hashPassword(password);
  return core.journal.write(async (write) => {
    if (write.now >= link.expiresAt || (await hasAdmin(write.db))) refuse(over);
    const admin = await addPerson(write, { ...person, admin: true, passwordHash });
    return {
      cookie: await startSignIn(write, someoneOf(admin)),
      session: await sessionOf(core, write.db, admin.id),
    };
  });
}
