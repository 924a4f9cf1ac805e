// What must not grow with the tree: a folder's page, and sharing or moving the largest folder.
import { must } from "../../support/caller.ts";
import { median, repeat, timed } from "../measure.ts";
import { keyOf } from "../seed.ts";
import {
  ACCESS,
  ANOTHER,
  DEEP,
  EACH,
  folderElsewhere,
  folderInside,
  LARGEST,
  MANAGER,
  MEMBER,
} from "./tree.ts";

export const LOCKS = 300;
export const SCOPES = 60;
const PAGE = 50;
const [WARM_UP, RUNS] = [10, 30];
const HOUR = 3_600_000;

/** Check-outs in other folders, and folders and documents inside with access of their own. */
export async function makeBusy({ caller }) {
  const [manager, colleague] = await Promise.all(
    [MANAGER, 4].map((n) => caller(keyOf(n)).socket()),
  );
  await repeat(LOCKS, (n) => {
    const fileId = `d${folderElsewhere(n % 100) * EACH + Math.floor(n / 100)}`;
    return must(colleague.call("locks.acquire", { fileId, kind: "checkout", ttlMs: HOUR }));
  });
  await repeat(SCOPES / 2, async (n) => {
    const access = { ...ACCESS, read: ["p4"] };
    await must(manager.call("folders.share", { id: `f${folderInside(n + 1)}`, access }));
    await must(manager.call("documents.share", { id: `d${folderInside(n + 50) * EACH}`, access }));
  });
}

/** The median time of each, by what it is called in the report. */
export async function timeReach({ caller }) {
  const [manager, member] = await Promise.all(
    [MANAGER, MEMBER].map((n) => caller(keyOf(n)).socket()),
  );
  let lists = 0;
  async function page(folderId) {
    const list = ++lists;
    const pushed = new Promise((resolve) => {
      member.off("list.changed").on("list.changed", (push) => push.list === list && resolve(push));
    });
    const [{ put }] = await Promise.all([
      pushed,
      must(member.call("documents.watch", { list, folderId, sort: "name", limit: PAGE })),
      must(member.call("folders.list", { parentId: folderId, limit: PAGE })),
      must(member.call("folders.get", { id: folderId })),
    ]);
    if (put.length !== PAGE) throw new Error(`A page had ${put.length} documents.`);
  }
  const change = (name, body) => must(manager.call(name, { id: LARGEST, ...body }));
  const work = {
    "the page of the largest folder": () => page(LARGEST),
    "the page of a folder 20 deep": () => page(DEEP),
    "sharing the largest folder": (n) =>
      change("folders.share", { access: { ...ACCESS, read: n % 2 ? [] : ["p4"] } }),
    "moving the largest folder": (n) =>
      change("folders.move", { parentId: n % 2 ? null : ANOTHER }),
  };
  const medians = {};
  for (const [what, one] of Object.entries(work)) {
    const times = await repeat(WARM_UP + RUNS, (n) => timed(() => one(n)));
    medians[what] = median(times.slice(WARM_UP));
  }
  return medians;
}
