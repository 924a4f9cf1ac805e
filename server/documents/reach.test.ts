import { expect, test } from "vitest";
import { limits } from "../../client/protocol/limits.ts";
import { must } from "../../e2e/support/caller.ts";
import { openOffice } from "../../e2e/support/office.ts";
import { flowAt } from "../../e2e/support/flow-at.ts";
import { fileOf, insertDocuments, loadDocument } from "./rows.ts";

const PRIVATE = { read: [], edit: [] };

/** Adds copies of the office's document, called 合同 0, 合同 1, …, each with an event. */
const addMany = ({ site, id }, count, fieldsOf = () => ({})) =>
  site.core.journal.write(async (write) => {
    const model = await loadDocument(write.source, id);
    const copies = Array.from({ length: count }, (_, i) => {
      const { revision } = write.log(fileOf(`d${i}`), "created", { userId: "alice", userName: "" });
      return { ...model, id: `d${i}`, name: `合同 ${i}`, revision, ...fieldsOf(i) };
    });
    await insertDocuments(write, copies);
  });

test("the largest page and the largest status both work", async () => {
  const office = await openOffice();
  await addMany(office, limits.pageSize);
  const { documents } = await must(office.bob.call("documents.list", { limit: limits.pageSize }));
  expect(documents).toHaveLength(limits.pageSize);
  const fileIds = documents.map((document) => document.id);
  expect((await must(office.bob.call("locks.status", { fileIds }))).files).toHaveLength(1000);
});

test("a page that names too many people ends early, and the next goes on from there", async () => {
  const office = await openOffice();
  const handlers = Array.from({ length: limits.namedPeople }, (_, i) => `${i}`);
  const steps = Array.from({ length: limits.stepsPerDocument }, () => ({ name: "a", handlers }));
  // The starter is named too.
  const fits = Math.floor(limits.namesPerPage / (handlers.length * steps.length + 1));
  await addMany(office, fits + 1, () => flowAt(steps, steps.length, "alice", 0));
  const first = await must(office.bob.call("documents.list", { limit: limits.pageSize }));
  expect(first.documents).toHaveLength(fits);
  const next = await must(office.bob.call("documents.list", { cursor: first.cursor }));
  expect(next.documents.map(({ name }) => name)).toEqual(["合同 0", "contract.txt"]);
});

test("among many documents, searches and the log find all that a person may read", async () => {
  const office = await openOffice();
  const { alice, bob, admin, id } = office;
  await addMany(office, 1200, (i) => ({
    access: i % 400 === 7 ? { read: ["bob"], edit: ["bob"] } : PRIVATE,
  }));
  const found = async (who, search) =>
    (await must(who.call("documents.list", { search, limit: 4 }))).documents.map((one) => one.id);
  // A common word is found by walking the list, and a rare one by the index of names.
  expect(await found(bob, "合同")).toEqual(["d807", "d407", "d7"]);
  expect(await found(bob, "同 07")).toEqual(["d807", "d407"]);
  expect(await found(admin, "同")).toEqual(["d1199", "d1198", "d1197", "d1196"]);
  expect(await found(admin, "1101")).toEqual(["d1101"]);
  await must(alice.call("documents.rename", { id: "d407", name: "郑" }));
  expect([await found(bob, "郑"), await found(bob, "407")]).toEqual([["d407"], []]);

  const logOf = async (who, after = 0) => {
    const { events, revision } = await must(who.call("events.list", { after, limit: 700 }));
    const ids = events.map((event) => event.fileId);
    return ids.length < 700 ? ids : [...ids, ...(await logOf(who, revision))];
  };
  expect(await logOf(bob)).toEqual([id, id, "d7", "d407", "d807", "d407"]);
  expect(await logOf(alice)).toEqual(await logOf(admin));
});
