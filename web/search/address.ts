import type { Body } from "../../client/protocol/index.ts";
import { localMidnight } from "../parts/address.ts";

type Address = Record<string, string | undefined>;

export const noSearchLimits = {
  inside: undefined,
  person: undefined,
  personName: undefined,
  from: undefined,
  to: undefined,
};

export const isSearching = ({ search, unsearchable }: Address) => Boolean(search || unsearchable);

/** What the address limits a search to, as `documents.list` takes it. A preset time gives way to a date. */
export function searchLimitsOf(address: Address, folderId: string | undefined) {
  if (!isSearching(address)) return {};
  const savedSince = localMidnight(address.from, 0);
  return {
    within: address.inside ? folderId : undefined,
    person: address.person,
    savedBefore: localMidnight(address.to, 1),
    ...(savedSince && { savedSince }),
  };
}

/** A search covers every folder, wherever it was typed. Folders have only their names. */
export function searchOf({ search, unsearchable }: Address) {
  // The server refuses a cause that it does not know.
  const notSearchable = (unsearchable || undefined) as Body<"documents.list">["notSearchable"];
  return {
    documents: { text: search, notSearchable },
    folders: unsearchable ? undefined : ({ view: "all", search } as const),
  };
}
