import { KEY_PREFIX } from "../../server/accounts/keys.ts";
import { acquire } from "../../server/locks/rules/acquire.ts";
import { digest, newId } from "../../server/secrets.ts";
import { storePost } from "../../server/shifts/posts.ts";
import { repeat } from "./measure.ts";

/** Small enough for PostgreSQL's timeouts on a busy machine. */
const SLICE = 2500;

export const inSlices = (core, from, to, work) =>
  repeat(Math.ceil((to - from) / SLICE), (slice) => {
    const first = from + slice * SLICE;
    const numbers = Array.from({ length: Math.min(SLICE, to - first) }, (_, i) => first + i);
    return core.journal.write(async (write) => {
      // Building a slice can take longer than a node may keep the journal row waiting.
      if (write.source.provider === "postgresql")
        await write.db.$executeRaw`SET LOCAL idle_in_transaction_session_timeout = 0`;
      return work(write, numbers);
    });
  });

/** Or a node would spend the whole measurement on reading what was seeded. */
export const leaveUnindexed = (core) =>
  core.journal.write((write) => storePost(write, "search", { cursor: write.revision }));

export const keyOf = (person) => `${KEY_PREFIX}bench-${person}`;
export const nameOf = (person) => `员工 ${person}`;

/** People p0, p1, …, each with a key. The first is an admin. */
export const seedPeople = (core, count) =>
  inSlices(core, 0, count, async ({ db, now: createdAt }, numbers) => {
    const people = numbers.map((n) => ({
      id: `p${n}`,
      name: nameOf(n),
      searchText: `p${n}`,
      admin: n === 0,
      createdAt,
    }));
    await db.person.createMany({ data: people });
    const keys = numbers.map((n) => ({
      id: newId(),
      digest: digest(keyOf(n)),
      personId: `p${n}`,
      createdAt,
    }));
    await db.key.createMany({ data: keys });
  });

export const heldAs = (n) => ({ fileId: `held-${n}`, token: `bench-token-${n}-of-many` });

/** Program locks of the app "bench", taken by the real rules, that all end at `expiresAt`. */
export const seedLocks = (core, from, to, expiresAt) =>
  inSlices(core, from, to, async (write, numbers) => {
    const actor = {
      userId: "bench",
      userName: "bench",
      keyId: null,
      usesAnyToken: true,
      replacesAnyone: true,
    };
    const claim = {
      ...actor,
      kind: "program",
      ttlMs: expiresAt - write.now,
      note: null,
      owner: null,
      via: null,
    };
    const needs = numbers
      .map(heldAs)
      .map(({ fileId, token }) => ({ space: "bench", fileId, token: digest(token) }));
    // Autovacuum would come too late: planned for an empty table, each slice reads all before it.
    if (write.source.provider === "postgresql" && numbers[0] === from + SLICE)
      await write.db.$executeRaw`ANALYZE "FileLock"`;
    const workset = core.locks.worksetOf(write);
    await workset.load(needs);
    for (const need of needs)
      workset.apply(need, (file) => acquire(file, actor, { ...claim, token: need.token }));
  });
