// The answers of `may`, indexed by principal, so that a list costs what its reader may read.
import { ADMINS, type Principal, type Principals } from "../accounts/principals.ts";
import { Table } from "../db/table.ts";
import { entitled, isAmong, type Facts } from "./may.ts";

export type List = "all" | "tasks" | "bin";

interface ListingRow {
  documentId: string;
  principal: Principal;
  /** `none` is for whoever else a document names, so that a hand-over finds it. */
  list: List | "none";
  revision: number;
}

export const listingRows = new Table<ListingRow>(
  "Listing",
  { documentId: "TEXT", principal: "TEXT", list: "TEXT", revision: "BIGINT" },
  ["documentId", "principal", "list"],
);

function shownTo(facts: Facts): Record<List, readonly Principal[]> {
  const { read, edit, manage } = entitled(facts);
  return { all: read, tasks: facts.step === null ? [] : edit, bin: facts.inBin ? manage : [] };
}

export const isListed = (principals: Principals, list: List, facts: Facts) =>
  isAmong(principals, shownTo(facts)[list]);

/** Admins have no rows: their lists are the documents themselves. */
export function listingOf(documentId: string, revision: number, facts: Facts): ListingRow[] {
  const shown = shownTo(facts);
  const named = facts.inBin ? entitled({ ...facts, inBin: false }).read : [];
  const lists = { ...shown, none: named.filter((principal) => !shown.bin.includes(principal)) };
  return (Object.keys(lists) as (keyof typeof lists)[]).flatMap((list) =>
    [...new Set(lists[list])]
      .filter((principal) => principal !== ADMINS)
      .map((principal) => ({ documentId, principal, list, revision })),
  );
}
