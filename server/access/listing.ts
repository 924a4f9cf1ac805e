// The answers of `may`, indexed by principal, so that a list costs what its reader may read.
import { ADMINS, type Principal, type Principals } from "../accounts/principals.ts";
import { Table } from "../db/table.ts";
import { entitled, may, NOBODY, type Facts } from "./may.ts";

export type List = "all" | "tasks" | "bin";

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
  const { read, edit, arrange } = may(principals, facts);
  if (list === "bin") return facts.inBin && arrange;
  return list === "tasks" ? facts.step !== null && edit : read;
}

/** Whom something names by itself. What it inherits is found through its folder, and admins need no rows. */
export function namedBy(facts: Facts & { access: object | null }) {
  const own = { ...facts, scope: facts.access ? facts.scope : NOBODY, buried: false };
  const { read, edit, manage } = entitled({ ...own, inBin: false });
  const named = (principals: readonly Principal[]) =>
    [...new Set(principals)].filter((principal) => principal !== ADMINS);
  const arrange = facts.around ? manage.concat(own.scope.edit) : manage;
  return { read: named(read), edit: named(edit), arrange: named(arrange) };
}

export function listingOf(
  facts: Parameters<typeof namedBy>[0] & { id: string; revision: number; sortName: string },
): ListingRow[] {
  const { id: documentId, revision, sortName } = facts;
  const { read, edit, arrange } = namedBy(facts);
  const rows = (list: ListingRow["list"], principals: Principal[]) =>
    principals.map((principal) => ({ documentId, principal, list, revision, sortName }));
  if (!facts.inBin)
    return [...rows("all", read), ...rows("tasks", facts.step === null ? [] : edit)];
  const others = read.filter((principal) => !arrange.includes(principal));
  return [...rows("bin", arrange), ...rows("none", others)];
}
