import { describe, expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { DAY, HOUR, MINUTE } from "../time.ts";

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
