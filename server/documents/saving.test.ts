import { describe, expect, test } from "vitest";
import { must, refused, replyOf } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY, HOUR, MINUTE } from "../time.ts";

const DRAFT = "my-own-draft-id-0001";
const autosave = async (person, id, body, draftId = DRAFT) =>
  replyOf(
    await person.fetch(`/drafts/${draftId}/content?documentId=${id}&baseVersion=1`, {
      method: "PUT",
      body,
    }),
  );
const draftsOf = async (person) => (await must(person.call("drafts.list"))).drafts;

describe("saving under a lock", () => {
  test("a displaced editor's save is refused though the file is free, and is kept as a draft", async () => {
    const { site, alice, bob, id, take, edit, state, draftText } = await openOffice();
    const { token } = await must(take(alice));
    site.skipTime(30 * MINUTE);
    await edit(bob, "Bob's");
    expect((await state()).lock).toBeNull();
    for (const baseVersion of [1, 2]) {
      const refusal = await alice.save(id, "Alice's", { token, baseVersion });
      expect(refusal).toMatchObject({ status: 409, code: "lock_lost", reason: "expired" });
      expect(await draftText(alice, refusal.draftId)).toBe("Alice's");
    }
    expect(await alice.read(id)).toBe("Bob's");
    expect(await draftsOf(alice)).toMatchObject([{ name: "contract.txt", refusal: "lock_lost" }]);
  });

  test("taking the lock gives the current version, and a save on an older one is refused", async () => {
    const { alice, bob, id, take, edit } = await openOffice();
    await edit(bob, "two");
    const { token, version } = await must(take(alice));
    expect(version).toBe(2);
    expect(await alice.save(id, "old", { token, baseVersion: 1 })).toMatchObject({
      code: "stale_version",
      version: 2,
      userName: "Bob Li",
      draftId: expect.any(String),
    });
    expect(await alice.save(id, "three", { token, baseVersion: 2 })).toEqual({
      ok: true,
      version: 3,
    });
  });

  test("every route that changes a document honours the lock, for the owner and the admin too", async () => {
    const { alice, bob, admin, id, take } = await openOffice();
    const { token } = await must(take(bob));
    for (const person of [alice, admin]) {
      await must(autosave(person, id, "draft", `${DRAFT}-${person.userId}`));
      const replies = [
        await person.save(id, "x", { baseVersion: 1 }),
        await person.checkIn(id, "x"),
        await person.call("documents.rename", { id, name: "x" }),
        await person.call("documents.delete", { id }),
        await person.call("versions.restore", { id, version: 1, baseVersion: 1 }),
        await person.call("drafts.save", { id: `${DRAFT}-${person.userId}`, baseVersion: 1 }),
      ];
      expect(replies).toMatchObject(
        Array(6).fill({ status: 423, code: "locked", lock: { userName: "Bob Li" } }),
      );
      expect((await person.save(id, "x", { token, baseVersion: 1 })).code).toBe("lock_lost");
    }
    expect(await alice.call("documents.get", { id })).toMatchObject({
      name: "contract.txt",
      version: 1,
    });
  });

  test("a save with no token is refused on a free file too", async () => {
    const { alice, id } = await openOffice();
    expect(await alice.save(id, "x", { baseVersion: 1 })).toMatchObject({
      code: "invalid",
      field: "Lock-Token",
    });
  });

  test("a retried save is one version, even after it let go", async () => {
    const { alice, id, take } = await openOffice();
    const terms = {
      token: (await must(take(alice))).token,
      baseVersion: 1,
      requestId: "r1",
      release: true,
    };
    const replies = await Promise.all([1, 2, 3].map(() => alice.save(id, "two", terms)));
    expect(replies).toEqual(Array(3).fill({ ok: true, version: 2 }));
    expect((await alice.call("versions.list", { id })).versions).toHaveLength(2);
    expect(await draftsOf(alice)).toEqual([]);
  });

  test("every save is a version that can be read and restored", async () => {
    const { alice, bob, id, take } = await openOffice();
    const { token } = await must(take(bob));
    await must(bob.save(id, "two!", { token, baseVersion: 1, comment: "第二稿", release: true }));
    expect((await alice.call("versions.restore", { id, version: 1, baseVersion: 1 })).code).toBe(
      "stale_version",
    );
    expect(await alice.call("versions.restore", { id, version: 1, baseVersion: 2 })).toMatchObject({
      version: 3,
    });
    expect((await alice.call("versions.list", { id })).versions).toMatchObject([
      { version: 3, userId: "alice", size: 3, restoredFrom: 1 },
      { version: 2, userName: "Bob Li", size: 4, comment: "第二稿" },
      { version: 1, userId: "alice", comment: null },
    ]);
    expect(await alice.read(id)).toBe("one");
    expect(await (await alice.fetch(`/documents/${id}/content?version=2`)).text()).toBe("two!");
    expect((await alice.fetch(`/documents/${id}/content?version=99999999999`)).status).toBe(404);
  });
});

describe("check-out", () => {
  test("it outlasts the timeout, can be extended, and ends at its due time", async () => {
    const { site, alice, id, take, state } = await openOffice();
    const { token, lock } = await must(
      take(alice, {
        kind: "checkout",
        ttlMs: DAY,
        note: "on the train",
      }),
    );
    site.skipTime(23 * HOUR);
    expect((await alice.call("locks.heartbeat", { fileId: id, token })).lock.expiresAt).toBe(
      lock.expiresAt,
    );
    await must(alice.call("locks.extend", { fileId: id, ttlMs: DAY }));
    site.skipTime(23 * HOUR);
    expect((await state()).lock).toMatchObject({ fence: lock.fence, note: "on the train" });
    expect((await alice.call("documents.list", { view: "held" })).documents).toMatchObject([
      { id },
    ]);
    site.skipTime(HOUR);
    expect((await state()).lock).toBeNull();
  });

  test("it is due at the end of the next weekday, and no later than the admin allows", async () => {
    const { alice, admin, id, take } = await openOffice();
    const { lock } = await must(take(alice, { kind: "checkout" }));
    const due = new Date(Date.parse(lock.expiresAt));
    expect([due.getHours(), due.getMinutes()]).toEqual([23, 59]);
    expect([1, 2, 3, 4, 5]).toContain(due.getDay());
    await must(admin.call("policy.update", { maxCheckoutMs: HOUR }));
    expect((await take(alice, { kind: "checkout" })).ttlMs).toBe(HOUR);
    const tooLong = { code: "invalid", cause: "checkout_too_long" };
    expect(await take(alice, { kind: "checkout", ttlMs: HOUR + 1 })).toMatchObject(tooLong);
    expect(await alice.call("locks.extend", { fileId: id, ttlMs: HOUR + 1 })).toMatchObject(
      tooLong,
    );
  });

  test("its person edits it from any device, one at a time, and keeps it when they close the page", async () => {
    const { alice, bob, id, take, state } = await openOffice();
    const { lock } = await must(take(alice, { kind: "checkout", ttlMs: DAY }));
    const laptop = await must(take(alice));
    const phone = await take(alice, { replace: lock.fence });
    expect(phone.lock).toMatchObject({
      kind: "checkout",
      fence: lock.fence,
      expiresAt: lock.expiresAt,
    });
    expect((await alice.save(id, "x", { token: laptop.token, baseVersion: 1 })).reason).toBe(
      "replaced",
    );
    expect((await alice.save(id, "two", { token: phone.token, baseVersion: 1 })).version).toBe(2);
    await must(alice.call("locks.release", { fileId: id, token: phone.token }));
    expect((await take(bob)).code).toBe("locked");
    expect((await bob.call("locks.discard", { fileId: id, fence: lock.fence })).code).toBe(
      "locked",
    );
    await must(alice.call("locks.discard", { fileId: id, fence: lock.fence }));
    expect((await state()).lock).toBeNull();
  });

  test("a check-in stands on the version last downloaded, not on the one that was locked", async () => {
    const { alice, bob, id, take, edit, download, state, draftText } = await openOffice();
    await download(bob);
    await edit(alice, "Tuesday");
    await must(take(bob, { kind: "checkout" }));
    await bob.read(id);
    await must(bob.fetch(`/documents/${id}/content`, { method: "HEAD" }));
    const refusal = await bob.checkIn(id, "Monday");
    expect(refusal).toMatchObject({ code: "stale_version", userName: "Alice Chen" });
    expect(await draftText(bob, refusal.draftId)).toBe("Monday");
    expect((await state()).lock.userId).toBe("bob");

    await download(bob);
    expect(await bob.checkIn(id, "Wednesday", { comment: "merged" })).toEqual({
      ok: true,
      version: 3,
    });
    expect((await state()).lock).toBeNull();
  });

  test("a cancelled download is no copy, and a caller may state the base of theirs", async () => {
    const { alice, bob, id, edit, download } = await openOffice();
    await edit(bob, Buffer.alloc(24 * 2 ** 20));
    await (await alice.fetch(`/documents/${id}/content`)).body.cancel();
    expect((await alice.checkIn(id, "Monday")).code).toBe("stale_version");
    await edit(bob, "three");
    await download(alice);
    expect((await alice.checkIn(id, "Monday", { baseVersion: 1 })).code).toBe("stale_version");
  });

  test("a check-in after a force-unlock is refused with the reason, until the file is taken again", async () => {
    const { alice, admin, id, take } = await openOffice();
    const { lock } = await must(take(alice, { kind: "checkout" }));
    await must(admin.call("locks.break", { fileId: id, fence: lock.fence, reason: "stop" }));
    expect(await alice.checkIn(id, "two")).toMatchObject({
      reason: "broken",
      event: { reason: "stop" },
      draftId: expect.any(String),
    });
    await must(take(alice, { kind: "checkout" }));
    expect((await alice.checkIn(id, "two")).version).toBe(2);
  });

  test("a late check-in on a free and unchanged file succeeds under a new lock", async () => {
    const { site, bob, carol, id, take, download } = await openOffice();
    const { lock } = await must(take(bob, { kind: "checkout", ttlMs: HOUR }));
    await download(bob);
    site.skipTime(DAY);
    expect(await carol.checkIn(id, "never saw it")).toMatchObject({
      code: "stale_version",
      cause: "no_copy",
    });
    expect((await bob.checkIn(id, "late")).version).toBe(2);
    const { events } = await must(bob.call("events.list", { after: lock.fence }));
    expect(events.map((event) => event.type)).toEqual([
      "expired",
      "acquired",
      "committed",
      "released",
    ]);
    expect(events[2].fence).toBeGreaterThan(lock.fence);
  });
});

describe("drafts", () => {
  test("each is its author's alone, and a reader's changes nothing", async () => {
    const { alice, bob, admin, id, take, draftText } = await openOffice();
    await must(take(alice));
    await must(autosave(alice, id, "first"));
    await must(autosave(alice, id, "Alice's"));
    expect((await autosave(bob, id, "Bob's")).code).toBe("invalid");
    await must(autosave(bob, id, "Bob's", "bobs-own-draft-id-01"));
    for (const other of [bob, admin]) {
      expect((await other.fetch(`/drafts/${DRAFT}/content`)).status).toBe(404);
      expect((await other.call("drafts.discard", { id: DRAFT })).code).toBe("not_found");
    }
    expect(await draftText(alice, DRAFT)).toBe("Alice's");
    expect(await alice.read(id)).toBe("one");
  });

  test("the admin learns when the holder typed and saved, but not what", async () => {
    const { site, alice, bob, admin, id, take, edit } = await openOffice();
    await must(autosave(bob, id, "overtaken long ago", "bobs-old-draft-id-01"));
    await edit(alice, "two");
    site.skipTime(60_000);
    const { token } = await must(take(bob));
    const activity = () => admin.call("documents.activity", { id });
    expect(await activity()).toMatchObject({
      lastTypedAt: null,
      lastSavedAt: null,
      unsavedDraft: false,
    });
    await must(autosave(bob, id, "typing"));
    expect(await activity()).toMatchObject({
      lastTypedAt: (await draftsOf(bob))[0].updatedAt,
      unsavedDraft: true,
    });
    await must(bob.save(id, "typing", { token, baseVersion: 2, draftId: DRAFT }));
    expect(await activity()).toMatchObject({
      lastSavedAt: expect.any(String),
      unsavedDraft: false,
    });
    expect((await alice.call("documents.activity", { id })).code).toBe("forbidden");
  });

  test("one becomes a version under a fresh lock, and its content outlives pruning", async () => {
    const { site, alice, bob, id, edit } = await openOffice();
    await must(autosave(alice, id, "mine"));
    await edit(bob, "two");
    expect((await alice.call("drafts.save", { id: DRAFT, baseVersion: 1 })).code).toBe(
      "stale_version",
    );
    expect((await alice.call("drafts.save", { id: DRAFT, baseVersion: 2 })).version).toBe(3);
    expect(await draftsOf(alice)).toEqual([]);
    site.skipTime(DAY);
    await site.prune();
    expect(await bob.read(id)).toBe("mine");
  });

  test("a former holder's work is kept though the document is closed to them or gone", async () => {
    const { alice, bob, carol, id, take, draftText } = await openOffice();
    const { token } = await must(take(bob));
    await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
    await must(alice.call("documents.rename", { id, name: "Bob's dismissal.txt" }));
    expect(await bob.save(id, "closed", { token, baseVersion: 1 })).toHaveProperty("draftId");
    await must(alice.call("documents.delete", { id }));
    await must(alice.call("documents.purge", { id }));
    const { draftId } = await refused("not_found", bob.save(id, "gone", { token, baseVersion: 1 }));
    expect(await draftText(bob, draftId)).toBe("gone");
    expect((await draftsOf(bob)).map((draft) => draft.name)).toEqual([
      "contract.txt",
      "contract.txt",
    ]);

    const stranger = await carol.save(id, "junk", { token, baseVersion: 1 });
    expect([stranger.code, stranger.draftId]).toEqual(["not_found", undefined]);
  });

  test("past the quota a new draft is refused in words, and no old one is dropped", async () => {
    const { alice, id } = await openOffice({ DOORPLATE_DRAFT_QUOTA: "10B" });
    await must(autosave(alice, id, "123456"));
    expect((await autosave(alice, id, "1234567890")).ok).toBe(true);
    expect(await autosave(alice, id, "1", `${DRAFT}b`)).toMatchObject({
      code: "too_large",
      cause: "draft_quota",
    });
    const refusal = await alice.save(id, "1", { token: "no-such-token", baseVersion: 1 });
    expect([refusal.code, refusal.draftId]).toEqual(["lock_lost", undefined]);
    expect(refusal.detail).toContain("No draft could be kept");
    expect(await draftsOf(alice)).toMatchObject([{ size: 10 }]);
  });
});

describe("taking turns", () => {
  test("save and hand over gives the first in line a turn, which passes on if not taken up", async () => {
    const { site, alice, bob, carol, id, take, state } = await openOffice();
    const { token } = await must(take(alice));
    await must(bob.call("locks.ask", { fileId: id, note: "for the figures" }));
    await must(carol.call("locks.ask", { fileId: id }));
    await must(bob.call("locks.ask", { fileId: id, note: "urgent" }));
    await site.restart();
    expect((await state()).waiting).toEqual([
      { userId: "bob", userName: "Bob Li", note: "urgent" },
      { userId: "carol", userName: "Carol Wu", note: null },
    ]);
    await must(alice.save(id, "two", { token, baseVersion: 1, release: true }));
    expect(await state()).toMatchObject({
      version: 2,
      lock: { userId: "bob", kind: "checkout", turn: true },
    });
    site.skipTime(30 * MINUTE);
    const { lock } = await state();
    expect(lock).toMatchObject({ userId: "carol", turn: true });

    const taken = await must(take(carol));
    expect([taken.lock.kind, taken.lock.fence, taken.lock.turn]).toEqual([
      "edit",
      lock.fence,
      undefined,
    ]);
    await must(carol.call("locks.release", { fileId: id, token: taken.token }));
    expect((await state()).lock).toBeNull();
  });

  test("the admin gives the file to a named person in one step, ahead of the line", async () => {
    const { alice, bob, carol, admin, id, take, state } = await openOffice();
    const { lock } = await must(take(alice));
    await must(bob.call("locks.ask", { fileId: id }));
    const give = (giveTo) =>
      admin.call("locks.break", { fileId: id, fence: lock.fence, reason: "urgent", giveTo });
    expect((await give("nobody")).code).toBe("not_found");
    expect((await give("carol")).ok).toBe(true);
    expect(await state()).toMatchObject({
      lock: { userId: "carol", turn: true },
      waiting: [{ userId: "bob" }],
    });
    expect((await carol.call("locks.withdraw", { fileId: id })).lock.userId).toBe("bob");
  });
});
