import { LRUCache } from "lru-cache";
import type { App, Someone, TicketRole } from "../../client/protocol/index.ts";
import { commandLine } from "../../client/protocol/operator.ts";
import type { Journal } from "../journal/journal.ts";
import type { View } from "../journal/write.ts";
import { refuse, unauthenticated } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { showApp } from "./apps.ts";
import { KEY_PREFIX } from "./keys.ts";
import { someoneOf, type PersonRow } from "./people.ts";
import type { Signer } from "./signer.ts";

interface Credential {
  /** The key that was shown, or that made the ticket. */
  keyId: string | null;
  /** Of the key that was shown, whose secret a repeated request may replace. */
  keyDigest?: string;
  signInId: string | null;
  expiresAt: number;
  /** The journal's `accountsRevision` when all this was read. */
  accountsRevision: number;
}

export type PersonCaller = Credential & Someone & { type: "person"; admin: boolean };
type AppCaller = Credential & { type: "app"; app: App };
type TicketCaller = Credential &
  Someone & { type: "ticket"; app: App; fileIds: ReadonlySet<string>; role: TicketRole };

export type Caller = PersonCaller | AppCaller | TicketCaller;

/** Whoever runs the CLI. They have the database itself, so they need no credential. */
export const operator = (): PersonCaller => ({
  type: "person",
  ...commandLine,
  admin: true,
  keyId: null,
  signInId: null,
  expiresAt: Infinity,
  accountsRevision: Infinity,
});

export const isOperator = ({ keyId, signInId }: PersonCaller) =>
  keyId === null && signInId === null;

/** The same for all of one person's tabs and keys, and for all of an app's own keys. */
export const nameOfCaller = (caller: Caller) =>
  `${caller.type === "person" ? "" : caller.app.name}/${caller.type === "app" ? "" : caller.userId}`;

const UNKNOWN = unauthenticated("The key, ticket or sign-in is unknown, has expired or was ended.");

/** Finds who is calling. A caller may be stale: every command calls `confirm` before it acts. */
export class Callers {
  readonly #known = new LRUCache<string, Caller>({ max: 20_000 });

  constructor(
    private readonly journal: Journal,
    private readonly signer: Signer,
  ) {}

  ofBearer(secret: string) {
    const hashed = digest(secret);
    return this.#find(`bearer ${hashed}`, async (view) => {
      if (secret.startsWith(KEY_PREFIX)) return byKey(view, { digest: hashed });
      const ticket = await this.signer.read("ticket", secret);
      const maker = ticket && (await byKey(view, { id: ticket.keyId }));
      if (!ticket || maker?.type !== "app") return undefined;
      const { userId, userName, role, expiresAt } = ticket;
      const fileIds = new Set(ticket.fileIds);
      return { ...maker, type: "ticket", userId, userName, role, expiresAt, fileIds };
    });
  }

  ofCookie(secret: string) {
    const id = digest(secret);
    return this.#find(`cookie ${id}`, (view) => bySignIn(view, id));
  }

  async #find(cacheKey: string, load: (view: View) => Promise<Caller | undefined>) {
    const caller = this.#known.get(cacheKey) ?? (await load(await this.journal.view()));
    if (!caller) refuse(UNKNOWN);
    this.#known.set(cacheKey, caller);
    return caller;
  }
}

/**
 * Refuses a caller whose credential has ended, and brings the rest up to date in place. While no
 * account has changed this reads nothing, so it costs the write path nothing.
 */
export async function confirm(view: View, caller: Caller) {
  if (caller.accountsRevision >= view.accountsRevision && view.now < caller.expiresAt) return;
  const fresh = caller.signInId
    ? await bySignIn(view, caller.signInId)
    : await byKey(view, { id: String(caller.keyId), digest: caller.keyDigest });
  if (!fresh) refuse(UNKNOWN);
  if (caller.type === "ticket" && fresh.type === "app") {
    Object.assign(caller, { app: fresh.app, accountsRevision: fresh.accountsRevision });
  } else Object.assign(caller, fresh);
  if (view.now >= caller.expiresAt) refuse(UNKNOWN);
}

const asPerson = (row: PersonRow, credential: Credential): PersonCaller | undefined =>
  row.disabled ? undefined : { ...credential, ...someoneOf(row), type: "person", admin: row.admin };

async function byKey(
  { db, accountsRevision }: View,
  where: { id: string; digest?: string } | { digest: string },
): Promise<Caller | undefined> {
  const key = await db.key.findUnique({ where, include: { person: true, app: true } });
  if (!key) return undefined;
  const credential = {
    keyId: key.id,
    keyDigest: where.digest,
    signInId: null,
    expiresAt: Infinity,
    accountsRevision,
  };
  if (key.app) return { ...credential, type: "app", app: showApp(key.app) };
  return key.person ? asPerson(key.person, credential) : undefined;
}

async function bySignIn({ db, accountsRevision }: View, id: string) {
  const row = await db.signIn.findUnique({ where: { id }, include: { person: true } });
  if (!row) return undefined;
  const expiresAt = Number(row.expiresAt);
  return asPerson(row.person, { keyId: null, signInId: id, expiresAt, accountsRevision });
}
