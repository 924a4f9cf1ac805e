// Two people's tabs, at random. `SEED=7 STEPS=400` runs another and a longer story.
import { seeded } from "../faults/random.ts";
import { must } from "../support/caller.ts";
import { anotherTab, draftsOf, lockOn, loseReply, partsOf, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

const seed = process.env.SEED ?? "1";
const steps = Number(process.env.STEPS ?? 60);
const QUICK = { timeout: 1500 };

test(`every typed line is in a version or a draft unless its author discarded it (seed ${seed})`, async ({
  site,
  signIn,
  alice,
  bo,
  admin,
  id,
}) => {
  test.setTimeout(60_000 + steps * 3000);
  const random = seeded(seed);
  const path = `/documents/${id}`;
  const [typed, discarded, story] = [new Map(), new Set(), []];
  const linesIn = (text) => text.match(/line-\d+\./g) ?? [];

  const tabs = [];
  for (const person of [alice, bo]) {
    const first = partsOf(await signIn(person));
    await first.page.goto(path);
    const second = person === alice ? await anotherTab(first, path) : partsOf(await signIn(person));
    if (person === bo) await second.page.goto(path);
    tabs.push(
      ...[first, second].map((parts, n) => ({ ...parts, person, name: `${person.userId} ${n}` })),
    );
  }
  let [repliesToLose, lineCount] = [0, 0];
  for (const { page } of tabs) {
    page.on("dialog", (leaving) => leaving.accept());
    await page.route(/content\?.*baseVersion/, (route) =>
      (repliesToLose > 0 && repliesToLose-- ? loseReply(route, site) : route.continue()).catch(
        () => {},
      ),
    );
  }

  /** What is offered changes under the pointer, as it does for a person. */
  const press = async (button) =>
    (await button.first().isVisible()) &&
    button
      .first()
      .click(QUICK)
      .then(
        () => true,
        () => false,
      );
  const appears = (locator) =>
    locator
      .first()
      .waitFor(QUICK)
      .then(
        () => true,
        () => false,
      );
  const writable = (tab) => tab.content.locator("[contenteditable=true]");

  async function type(tab, editor) {
    const line = `line-${++lineCount}.`;
    await editor.press(`ControlOrMeta+${random.pick(["Home", "End"])}`, QUICK).catch(() => {});
    await tab.page.keyboard.insertText(`\n${line}\n`);
    const shown = await editor.textContent(QUICK).catch(() => "");
    if (shown.includes(line)) typed.set(line, tab.person);
    return shown.includes(line);
  }

  async function merge(tab) {
    const result = tab.dialog.locator("[contenteditable=true]");
    if (await appears(result)) {
      while (await press(tab.button("Keep both", tab.dialog.locator("[data-open]"))));
      if (random.chance(0.4)) await type(tab, result);
      const way = random.pick(["Save as new version", "Save as new version", "Keep as a draft"]);
      await press(tab.button(way, tab.dialog));
      await tab.dialog
        .or(tab.dialog.getByRole("alert").last())
        .first()
        .waitFor({ ...QUICK, state: "hidden" })
        .catch(() => {});
    }
    await press(tab.button("Close", tab.dialog));
    return true;
  }

  const holding = async () => {
    for (const tab of tabs) if (await writable(tab).isVisible()) return tab;
  };
  const acts = {
    async take(tab) {
      const taken = await press(tab.banner.getByRole("button", { name: /^(Edit|Continue here)$/ }));
      if (taken) await appears(writable(tab).or(tab.dialog));
      return taken && ((await tab.dialog.isVisible()) ? merge(tab) : true);
    },
    type: async (tab) => (await writable(tab).isVisible()) && type(tab, writable(tab)),
    async autosave(tab) {
      if (!(await acts.type(tab))) return false;
      await tab.page.evaluate(() => dispatchEvent(new Event("blur")));
      return appears(tab.content.getByText("draft kept"));
    },
    save: async (tab) => (await acts.type(tab)) && press(tab.button("Save")),
    loseReply: (tab) => ((repliesToLose = random.between(1, 2)), acts.save(tab)),
    async finish(tab) {
      if (!(await press(tab.button("Done")))) return false;
      await press(tab.button(random.pick(["Save and finish", "Keep them as a draft"]), tab.dialog));
      return true;
    },
    async loseLock(tab) {
      await acts.type(tab);
      const lock = await lockOn(admin, id);
      return (
        lock &&
        (await admin.call("locks.break", { fileId: id, fence: lock.fence, reason: "Needed" })).ok
      );
    },
    reload: async (tab) => (await acts.type(tab), await tab.page.reload(), appears(tab.text)),
    merge: async (tab) => (await press(tab.button("Compare and merge", tab.drafts))) && merge(tab),
    async discardElsewhere({ person }) {
      const [draft] = random.shuffle((await must(person.call("drafts.list"))).drafts);
      if (!draft) return false;
      const lines = linesIn(await (await person.fetch(`/drafts/${draft.id}/content`)).text());
      const editor = await holding();
      const onScreen = editor?.person === person ? await editor.text.textContent() : "";
      if (!(await person.call("drafts.discard", { id: draft.id, sha256: draft.sha256 })).ok)
        return false;
      // What stands in the tab that edits is not given up by discarding a copy of it.
      for (const line of lines)
        if (typed.get(line) === person && !onScreen.includes(line)) discarded.add(line);
      if (onScreen)
        await expect
          .poll(() => missing(linesIn(onScreen).filter((line) => lines.includes(line))))
          .toEqual([]);
      return true;
    },
  };
  const byHolder = [
    "type",
    "autosave",
    "autosave",
    "save",
    "loseReply",
    "finish",
    "loseLock",
    "reload",
  ];
  const byAnyone = ["take", "take", "take", "merge", "merge", "discardElsewhere"];

  async function missing(lines) {
    const { version } = await must(admin.call("documents.get", { id }));
    const read = async (_, n) =>
      (await admin.fetch(`${path}/content?preview=true&version=${n + 1}`)).text();
    const kept = new Map([
      [alice, await draftsOf(alice)],
      [bo, await draftsOf(bo)],
    ]);
    const versions = (await Promise.all(Array.from({ length: version }, read))).join();
    return lines.filter(
      (line) =>
        typed.has(line) &&
        !discarded.has(line) &&
        !(versions + kept.get(typed.get(line))).includes(line),
    );
  }

  const done = new Set();
  while (story.length < steps) {
    const holder = await holding();
    const [act, tab] =
      holder && random.chance(0.5)
        ? [random.pick(byHolder), holder]
        : [random.pick(byAnyone), random.pick(tabs)];
    if (await tab.dialog.first().isVisible()) await merge(tab);
    const happened = await acts[act](tab);
    if (!happened) continue;
    story.push(`${story.length} ${tab.name}: ${act}`);
    done.add(act);
  }

  // No tab's memory counts: each is loaded afresh, which also sends what only its browser had.
  repliesToLose = 0;
  for (const { page } of tabs) await page.goto("/drafts");
  await expect.poll(() => missing([...typed.keys()]), story.join("\n")).toEqual([]);
  expect(done.size, story.join("\n")).toBeGreaterThan(Object.keys(acts).length / 2);
  const givenUp = new Set(discarded);
  discarded.clear();
  const gone = await missing([...givenUp]);
  expect(typed.size - gone.length).toBeGreaterThan(steps / 10);
  console.log(
    `${steps} steps: of ${typed.size} lines, ${gone.length} were discarded and none lost.`,
  );
});
