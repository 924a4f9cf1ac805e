// Each program's save as its own source or a trace gives it: whole, cut off, and raced at every step.
import { expect, test } from "vitest";
import { must } from "../../e2e/support/caller.ts";
import { openShare } from "../../e2e/support/share.ts";
import { DAY, MINUTE } from "../time.ts";

const X = "采购合同.docx";
const OWNER = "~$合同.docx";
const BOX = `${X}.sb-1a2b3c4d-Qw3rTy`;
const WORK = "two";
const LO_OWNER = `.~lock.${X}#`;
const DAVFS = "davfs2/1.6.1 neon/0.32.5";

const shuffle = (temp, old) => [
  ["put", temp, WORK],
  ["move", X, old],
  ["move", temp, X],
  ["delete", old],
];
const office = (temp, old) => [
  ["lock", X],
  ["get", X],
  ["put", OWNER],
  ["lock", OWNER],
  ["put", OWNER, "Bob"],
  ["put", temp],
  ...shuffle(temp, old),
  ["lock", X],
  ["touch", X],
  ["delete", OWNER],
  ["unlock", X],
];

const programs = {
  Word: office("~WRD0000.tmp", "~WRL0001.tmp"),
  Excel: office("A1B2C3D4", "5E6F7A8B.tmp"),
  WPS: [
    ["get", X],
    ["put", OWNER, "Bob"],
    ...shuffle("~tmp1234567.TMP", "采购合同~1f2e3d.tmp"),
    ["delete", OWNER],
  ],
  "Office's Save As": [
    ["get", X],
    ["put", X],
    ["lock", X],
    ["delete", X],
    ["put", X, WORK],
    ["lock", X],
    ["unlock", X],
  ],
  Finder: [
    ["get", X],
    ["put", X],
    ["put", `._${X}`, "fork"],
    ["lock", X],
    ["put", X, WORK],
    ["unlock", X],
    ["put", ".DS_Store", "view"],
  ],
  TextEdit: [
    ["get", X],
    ["mkcol", BOX],
    ["put", `${BOX}/${X}`, WORK],
    ["move", X, `${BOX}/old`],
    ["move", `${BOX}/${X}`, X],
    ["delete", BOX],
  ],
  davfs2: [
    ["get", X],
    ["lock", "lu42.tmp"],
    ["delete", X],
    ["unlock", "lu42.tmp"],
    ["lock", X],
    ["put", X, WORK],
    ["unlock", X],
  ],
  "LibreOffice on davfs2": [
    ["lock", X],
    ["get", X],
    ["lock", LO_OWNER],
    ["delete", LO_OWNER],
    ["lock", "lu309206olco.tmp"],
    ["lock", LO_OWNER],
    ["replace", "lu309206olco.tmp", X],
    ["refresh", X],
    ["head", X],
    ["delete", LO_OWNER],
    ["put", X, WORK],
    ["unlock", X],
  ],
  "sed on davfs2": [
    ["get", X],
    ["lock", "sedO6U8pj"],
    ["replace", "sedO6U8pj", X],
    ["lock", X],
    ["head", X],
    ["put", X, WORK],
    ["unlock", X],
  ],
  Notepad: [
    ["get", X],
    ["put", X, WORK],
  ],
};
const cases = Object.entries(programs).map(([name, steps]) => ({
  name,
  steps,
  agent: name.includes("davfs2") ? DAVFS : undefined,
}));
const wrote = (steps) => steps.some(([, , body]) => body === WORK);

test("each save is one version of the same document, which colleagues see throughout", async () => {
  const { alice, scene, wait } = await openShare();
  for (const { name, steps, agent } of cases) {
    const { id, pc, names, state, drafts } = await scene(X, agent);
    const fences = new Set();
    for (const [verb, ...args] of steps) {
      expect(await pc[verb](...args), `${name}: ${verb} ${args}`).toBeLessThan(300);
      expect(await names(), name).toEqual([X]);
      fences.add((await state()).lock?.fence).delete(undefined);
    }
    expect(fences.size, name).toBeLessThan(2);
    expect(await state(), name).toMatchObject({ version: 2, lock: null });
    for (const ms of [2 * MINUTE, 2 * DAY]) await wait(ms);
    expect([await alice.read(id), await names(), await pc.list(), await drafts()], name).toEqual([
      WORK,
      [X],
      [X],
      [],
    ]);
  }
  expect((await must(alice.call("documents.list", { view: "bin" }))).documents).toEqual([]);
});

test.for(cases)(
  "$name, cut off at every step, leaves the document whole and loses no work",
  async ({ steps, agent }) => {
    const { alice, scene, wait } = await openShare();
    const scenes = [];
    for (let cut = 1; cut < steps.length; cut++) {
      const one = await scene(X, agent);
      for (const [verb, ...args] of steps.slice(0, cut)) await must(one.pc[verb](...args));
      scenes.push({ ...one, cut });
    }
    for (const ms of [2 * MINUTE, 2 * DAY]) await wait(ms);
    for (const { id, pc, names, drafts, cut } of scenes) {
      const found = [await alice.read(id), ...(await drafts())];
      const expected = wrote(steps.slice(0, cut)) ? [[WORK], ["one", WORK]] : [["one"]];
      expect(expected, `after step ${cut}`).toContainEqual(found);
      expect([await names(), await pc.list()], `after step ${cut}`).toEqual([[X], [X]]);
    }
  },
);

test.for(cases)(
  "$name, raced at every step, never saves over a colleague",
  async ({ steps, agent }) => {
    const { alice, bob, carol, scene, wait } = await openShare();
    const scenes = [];
    const read = steps.findIndex(([verb]) => verb === "get");
    for (let race = read + 1; race < steps.length; race++) {
      const one = await scene(X, agent);
      for (const [at, [verb, ...args]] of steps.entries()) {
        if (at === race) {
          if ((await one.state()).lock) await one.forceUnlock();
          await must(one.saveAs(carol, "Carol's"));
        }
        await one.pc[verb](...args);
      }
      scenes.push({ ...one, race });
    }
    await wait(2 * DAY);
    const { events } = await must(bob.call("inbox.list", { limit: 200 }));
    for (const { id, names, state, drafts, race } of scenes) {
      const first = (await state()).version === 3;
      const told = events.filter((one) => one.fileId === id && one.type === "save_kept");
      expect(
        [await alice.read(id), await names(), await drafts(), told.length],
        `before step ${race}`,
      ).toEqual(["Carol's", [X], first ? [] : [WORK], first ? 0 : 1]);
    }
  },
);

test("davfs2's rename of an unsent file can add a file, empty one, or be refused harmlessly", async () => {
  const { alice, carol, scene, wait } = await openShare();
  const [added, emptied, barred] = [
    await scene(X, DAVFS),
    await scene(X, DAVFS),
    await scene(X, DAVFS),
  ];
  for (const [{ pc }, name, body] of [
    [added, "新.docx", WORK],
    [emptied, X],
  ]) {
    await must(pc.get(X));
    await must(pc.lock("lu42.tmp"));
    await must(pc.replace("lu42.tmp", name));
    await must(pc.lock(name));
    if (body) await must(pc.put(name, body));
    await must(pc.unlock(name));
  }
  await must(carol.call("locks.acquire", { fileId: barred.id, kind: "checkout" }));
  await must(barred.pc.lock("lu42.tmp"));
  expect([await barred.pc.replace("lu42.tmp", X), await barred.pc.delete(X)]).toEqual([423, 403]);
  await wait(2 * MINUTE);
  const { documents } = await must(
    alice.call("documents.list", { folderId: added.folderId, name: "新.docx" }),
  );
  expect(documents).toMatchObject([{ version: 1, size: WORK.length }]);
  expect([
    await alice.read(emptied.id),
    await alice.read(barred.id),
    await barred.drafts(),
  ]).toEqual(["", "one", []]);
});
