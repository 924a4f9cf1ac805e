import { describe, expect, test } from "vitest";
import { must, refused, replyOf } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY, MINUTE } from "../time.ts";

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
