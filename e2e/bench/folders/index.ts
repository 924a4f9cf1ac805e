import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { doorplate } from "../../faults/processes.ts";
import { SLOWEST_MS, slowestHeartbeatBeside } from "../fairness/index.ts";
import { report, reportUnder, shown, verdict } from "../measure.ts";
import { seedPeople } from "../seed.ts";
import { inTemporaryFolder, PROVIDERS, withDoorplate } from "../subject.ts";
import { LOCKS, makeBusy, SCOPES, timeReach } from "./reach.ts";
import { EACH, MEMBER, seedTops, seedTree } from "./tree.ts";

const SIZES = { small: 100_000, large: 1_000_000 };
const MOST_GROWTH = 2;
const FILES = 20_000;
const FILE_BYTES = 4096;
const LEAST_RATE = 1000;

/** The import runs last, into the largest tree that was chosen, or by itself into next to none. */
export const foldersChoices = { providers: PROVIDERS, cases: [...Object.keys(SIZES), "import"] };

async function grow({ node, directly, settle }, from, to) {
  await node.end("SIGTERM");
  await directly((core) => seedTree(core, from, to));
  await settle();
  await node.start();
}

/** `before` has the times at the size before, if there was one. */
async function reach(subject, label, before) {
  let times;
  const { slowestMs } = await slowestHeartbeatBeside(subject.node, async () => {
    times = await timeReach(subject);
  });
  for (const [what, ms] of Object.entries(times)) {
    const growth = before && ms / before[what];
    const judged =
      before &&
      `, ${shown(growth)} × ${verdict(`at most ${MOST_GROWTH} ×`, growth <= MOST_GROWTH)}`;
    report(`${label}: ${what}`, ms, `ms${judged ?? ""}`);
  }
  const beside = `among ${LOCKS} locks elsewhere and ${SCOPES} scopes inside`;
  reportUnder(`${label}: slowest heartbeat meanwhile, ${beside}`, slowestMs, SLOWEST_MS, "ms");
  return times;
}

/** The whole command, from its start to its exit. No two files are equal. */
const importing = ({ node, env }, label) =>
  inTemporaryFolder(async (drive) => {
    for (let n = 0; n < FILES; n++) {
      const folder = path.join(drive, `客户 ${Math.floor(n / 1000)}`, `${Math.floor(n / EACH)}`);
      if (n % EACH === 0) mkdirSync(folder, { recursive: true });
      writeFileSync(path.join(folder, `合同 ${n}.docx`), randomBytes(FILE_BYTES));
    }
    const { workMs, slowestMs } = await slowestHeartbeatBeside(node, async () => {
      const said = await doorplate(["import", drive, "--owner", `p${MEMBER}`], env);
      if (!said.includes(`added: ${FILES},`)) throw new Error(said);
    });
    const rate = (FILES * 1000) / workMs;
    const what = `${label}: import of ${shown(FILES)} files of ${FILE_BYTES / 1024} KiB, ${EACH} to a folder`;
    report(what, rate, `a second ${verdict(`at least ${shown(LEAST_RATE)}`, rate >= LEAST_RATE)}`);
    reportUnder(`${label}: slowest heartbeat beside the import`, slowestMs, SLOWEST_MS, "ms");
  });

export async function folders({ providers, cases }) {
  const seed = (core) => seedPeople(core, 5).then(() => seedTops(core));
  for (const provider of providers) {
    await withDoorplate({ provider, seed }, async (subject) => {
      let [size, times, label] = [0, undefined, provider];
      for (const next of cases.flatMap((name) => SIZES[name] ?? [])) {
        await grow(subject, size, next);
        if (size === 0) await makeBusy(subject);
        size = next;
        label = `${provider}, ${shown(size)} documents in ${shown(size / EACH)} folders`;
        times = await reach(subject, label, times);
      }
      if (!cases.includes("import")) return;
      // For the document whose heartbeats are timed.
      if (size === 0) await grow(subject, 0, EACH);
      await importing(subject, label);
    });
  }
}
