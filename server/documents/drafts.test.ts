import { expect, test } from "vitest";
import { must, replyOf } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { openDraft } from "./drafts.ts";

const draftId = "draft-0000000000001";

async function office() {
  const opened = await openOffice();
  const { alice, id } = opened;
  async function autosave(text, more = "") {
    const path = `/drafts/${draftId}/content?documentId=${id}&baseVersion=1${more}`;
    return must(replyOf(await alice.fetch(path, { method: "PUT", body: text })));
  }
  return { ...opened, autosave };
}

test("an autosave that was held up does not replace a later one", async () => {
  const { alice, autosave, draftText } = await office();
  await autosave("one two", "&typedAt=2000");
  await autosave("one", "&typedAt=1000");
  expect(await draftText(alice, draftId)).toBe("one two");
  await autosave("one two three");
  expect(await draftText(alice, draftId)).toBe("one two three");
});

test("a draft is saved or discarded only as it was seen", async () => {
  const { alice, id, autosave } = await office();
  const seen = await autosave("early");
  const { sha256 } = await autosave("early and late");
  const stale = { id: draftId, baseVersion: 1, sha256: seen.sha256 };

  for (const command of ["drafts.save", "drafts.discard"]) {
    expect(await alice.call(command, stale)).toMatchObject({ code: "invalid", cause: "changed" });
  }
  await must(alice.call("drafts.save", { ...stale, sha256 }));
  expect(await alice.read(id)).toBe("early and late");
});

test("its author's tabs hear that a draft began or ended, and nobody reads that in the log", async () => {
  const { alice, bob, admin, autosave } = await office();
  const [own, other] = [await alice.socket(), await bob.socket()];
  await autosave("one");
  await autosave("one two");
  await must(alice.call("drafts.discard", { id: draftId }));

  await expect.poll(() => own.pushes["drafts.changed"]).toHaveLength(2);
  expect(other.pushes["drafts.changed"]).toEqual([]);
  const logs = [
    await admin.call("audit.list"),
    await admin.call("events.list", { after: 0, allApps: true }),
  ];
  for (const { events } of logs) {
    expect(events.map(({ type }) => type)).toContain("created");
    expect(events.map(({ type }) => type)).not.toContain("drafts.changed");
  }
});

test("autosaves keep one copy, however many there are", async () => {
  const { site, alice, autosave, draftText } = await office();
  const chunks = () => site.core.journal.database.read.chunk.count();
  const before = await chunks();
  for (let n = 0; n < 5; n++) await autosave(`${n}`.repeat(300_000));
  expect(await chunks()).toBe(before + 2);
  expect(await draftText(alice, draftId)).toBe("4".repeat(300_000));
});

test("a draft that is being read arrives whole, though an autosave replaces it", async () => {
  const { site, autosave } = await office();
  await autosave("a".repeat(300_000));
  const { draft, read } = await openDraft(site.core.contents, draftId, "alice");

  await autosave("b");

  const pieces = [];
  for await (const piece of read({ start: 0, end: Number(draft.size) })) pieces.push(piece);
  expect(Buffer.concat(pieces).toString()).toBe("a".repeat(300_000));
});
