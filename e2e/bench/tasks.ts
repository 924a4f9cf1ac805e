// My tasks, as runs pile up. Each of 500 people has the same 20 tasks at either size.
import { insertDocuments } from "../../server/documents/rows.ts";
import { signOffRows } from "../../server/documents/runs/sign-offs.ts";
import { DAY } from "../../server/time.ts";
import { must } from "../support/caller.ts";
import { flowAt } from "../support/flow-at.ts";
import { median, repeat, report, shown, timed, verdict } from "./measure.ts";
import { inSlices, keyOf, nameOf, seedPeople } from "./seed.ts";
import { withDoorplate } from "./subject.ts";

export const tasksChoices = { providers: ["SQLite", "PostgreSQL"] };

const PEOPLE = 500;
const SIZES = [10_000, 100_000];
const UNDER_WAY = SIZES[0];
const SAMPLES = 150;
const MOST_GROWTH = 1.25;

const LISTS = {
  "My tasks": { view: "tasks" },
  "My tasks by due time": { view: "tasks", sort: "due" },
  "Handled by me": { view: "handled", limit: UNDER_WAY / PEOPLE },
};

function runOf(n, revision, now) {
  const [userId, reviewer] = [`p${n % PEOPLE}`, `p${(n + 1) % PEOPLE}`];
  const plan = [
    { name: "Draft", handlers: [userId] },
    { name: "Review", handlers: [reviewer], dueInMs: (2 + (n % 7)) * DAY },
  ];
  const flow = flowAt(plan, n < UNDER_WAY ? 1 : 2, userId, now);
  const document = {
    ...{ id: `d${n}`, name: `合同 ${n}.docx`, ownerId: userId, folderId: null, ...flow },
    ...{ createdAt: now, deletedAt: null, revision, stepRevision: revision, version: 1, size: 1 },
    ...{ savedAt: now, savedById: userId, savedByName: nameOf(n % PEOPLE) },
    ...{ access: { read: [], edit: [] }, encoding: null, encodedThrough: null },
  };
  const signOffs = flow.steps.slice(0, flow.step).map(({ id, name, handlers: [signer] }, at) => ({
    ...{ documentId: document.id, revision: revision + at, stepId: id, step: name, at: now },
    ...{ userId: signer, userName: signer, forId: null, forName: null, version: 1 },
    ...{ comment: "同意", voidedAt: null, voidedBy: null },
  }));
  return { document, signOffs };
}

const seedRuns = (core, from, to) =>
  inSlices(core, from, to, async (write, numbers) => {
    const runs = numbers.map((n) => runOf(n, (write.revision += 2), write.now));
    await insertDocuments(
      write,
      runs.map(({ document }) => document),
    );
    write.source.store(signOffRows.insert(runs.flatMap(({ signOffs }) => signOffs)));
  });

/** The median time of a full page, over different people. */
async function timeOf(caller, query) {
  const times = await repeat(2 * SAMPLES, (n) =>
    timed(async () => {
      const { documents } = await must(
        caller(keyOf(1 + (n % SAMPLES))).call("documents.list", query),
      );
      if (documents.length !== UNDER_WAY / PEOPLE) throw new Error("The page is not full.");
    }),
  );
  return median(times.slice(SAMPLES));
}

export async function tasks({ providers }) {
  for (const provider of providers) {
    const seed = (core) => seedPeople(core, PEOPLE);
    await withDoorplate({ provider, seed }, async ({ node, caller, directly, settle }) => {
      const times = Object.fromEntries(Object.keys(LISTS).map((name) => [name, []]));
      for (const [at, size] of SIZES.entries()) {
        await node.end("SIGTERM");
        await directly((core) => seedRuns(core, SIZES[at - 1] ?? 0, size));
        await settle();
        await node.start();
        for (const [name, query] of Object.entries(LISTS))
          times[name].push(await timeOf(caller, query));
      }
      for (const [name, [few, many]] of Object.entries(times)) {
        const same = verdict(`within ${MOST_GROWTH}×`, many < few * MOST_GROWTH);
        report(
          `${name}, ${provider}: ${SIZES.map(shown).join(" → ")} runs`,
          `${shown(few)} → ${shown(many)}`,
          `ms ${same}`,
        );
      }
    });
  }
}
