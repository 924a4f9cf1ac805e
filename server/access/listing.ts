// The answers of `may`, indexed by principal, so that a list costs what its reader may read.
import { ADMINS, type Principal, type Principals } from "../accounts/principals.ts";
import { Table } from "../db/table.ts";
import { actedIn, doersOf, hasFlow, isPerson, waitingFor, type Flow } from "../workflow/run.ts";
import { entitled, isAmong, may, NOBODY, type Facts } from "./may.ts";

/** The lists that a run puts its document in, each with whose they are. */
const OF_RUNS = {
  tasks: (flow: Flow) => doersOf(flow).concat(waitingFor(flow).every(isPerson) ? [] : VACANT),
  handled: (flow: Flow) => actedIn(flow.run),
  started: (flow: Flow) => [flow.run.starter],
};

/** Has the tasks that came to a group with nobody in it, so that an admin finds them. */
export const VACANT: Principal = "vacant:";

export type List = "all" | "bin" | keyof typeof OF_RUNS;

export const isOfRuns = (list: string): list is keyof typeof OF_RUNS =>
  Object.hasOwn(OF_RUNS, list);

interface ListingRow {
  documentId: string;
  principal: Principal;
  /** `none` is for whoever else a document names, so that a hand-over finds it. */
  list: List | "none";
  revision: number;
  sortName: string;
}

export const listingRows = new Table<ListingRow>(
  "Listing",
  { documentId: "TEXT", principal: "TEXT", list: "TEXT", revision: "BIGINT", sortName: "TEXT" },
  ["documentId", "principal", "list"],
);

export function isListed(principals: Principals, list: List, facts: Facts) {
  const { read, arrange } = may(principals, facts);
  if (list === "bin") return facts.inBin && arrange;
  if (list === "all") return read;
  return read && hasFlow(facts) && isAmong(principals, OF_RUNS[list](facts));
}

/** Whom something names by itself. What it inherits is found through its folder, and admins need no rows. */
export function namedBy(facts: Facts & { access: object | null }) {
  const own = { ...facts, scope: facts.access ? facts.scope : NOBODY, buried: false };
  const { read, manage } = entitled({ ...own, inBin: false });
  const named = (principals: readonly Principal[]) =>
    [...new Set(principals)].filter((principal) => principal !== ADMINS);
  const arrange = facts.around ? manage.concat(own.scope.edit) : manage;
  return { read: named(read), arrange: named(arrange) };
}

export function listingOf(
  facts: Parameters<typeof namedBy>[0] & { id: string; revision: number; sortName: string },
): ListingRow[] {
  const { id: documentId, revision, sortName } = facts;
  const { read, arrange } = namedBy(facts);
  const rows = (list: ListingRow["list"], principals: Principal[]) =>
    principals.map((principal) => ({ documentId, principal, list, revision, sortName }));
  if (!facts.inBin) {
    const ofRuns = Object.entries(OF_RUNS).flatMap(([list, whose]) =>
      hasFlow(facts) ? rows(list as List, [...new Set(whose(facts))]) : [],
    );
    return [...rows("all", read), ...ofRuns];
  }
  const others = read.filter((principal) => !arrange.includes(principal));
  return [...rows("bin", arrange), ...rows("none", others)];
}
