import type { Access, Document, Policy, Someone } from "../../client/protocol/index.ts";

export type Reach = Policy["defaultAccess"];

/** Access as the form holds it: names survive a look at another choice. */
export interface Sharing {
  reach: Reach;
  editors: Someone[];
  readers: Someone[];
  /** Undefined in a form that leaves them be. */
  managers?: Someone[];
}

export const defaultSharing = (policy: Policy): Sharing => ({
  reach: policy.defaultAccess,
  editors: [],
  readers: [],
});

export function toSharing({ read, edit, manage: managers = [] }: Document["access"]): Sharing {
  if (edit === "everyone") return { reach: "everyone_edits", editors: [], readers: [], managers };
  if (read === "everyone") return { reach: "everyone_reads", editors: edit, readers: [], managers };
  return { reach: "private", editors: edit, readers: read, managers };
}

const ids = (people: Someone[]) => people.map(({ userId }) => userId);

export const byUserId = ({ read, edit, manage = [] }: Document["access"]): Access => ({
  read: read === "everyone" ? read : ids(read),
  edit: edit === "everyone" ? edit : ids(edit),
  manage: ids(manage),
});

export function toAccess({ reach, editors, readers, managers }: Sharing): Access {
  return {
    read: reach === "private" ? ids(readers) : "everyone",
    edit: reach === "everyone_edits" ? "everyone" : ids(editors),
    manage: managers && ids(managers),
  };
}

const LISTS = ["managers", "editors", "readers"] as const;
export type List = (typeof LISTS)[number];

function eachList(sharing: Sharing, change: (people: Someone[], list: List) => Someone[]): Sharing {
  const { reach, editors, readers, managers } = sharing;
  return {
    reach,
    editors: change(editors, "editors"),
    readers: change(readers, "readers"),
    managers: managers && change(managers, "managers"),
  };
}

/** Whoever is put on one list leaves the others, or "may only read" would not be so. */
export const withList = (sharing: Sharing, list: List, people: Someone[]) =>
  eachList(sharing, (named, which) =>
    which === list ? people : named.filter(({ userId }) => !ids(people).includes(userId)),
  );

export const namedIn = (...sharings: Sharing[]) =>
  sharings.flatMap((sharing) => LISTS.flatMap((list) => sharing[list] ?? []));

const listOf = (sharing: Sharing, userId: string) =>
  LISTS.find((list) => ids(sharing[list] ?? []).includes(userId));

/** What all of them give, so that saving several at once opens none to someone new unasked. */
export function inCommon(all: Sharing[]): Sharing {
  const narrowest = (["private", "everyone_reads", "everyone_edits"] as const).flatMap((reach) =>
    all.filter((one) => one.reach === reach),
  )[0];
  return eachList(narrowest ?? toSharing({ read: [], edit: [] }), (people, list) =>
    people.filter(({ userId }) => all.every((one) => listOf(one, userId) === list)),
  );
}

/** What was changed from `base` to `mine`, done to `theirs` instead. */
export function rebase(base: Sharing, mine: Sharing, theirs: Sharing): Sharing {
  const people = new Map(namedIn(mine, theirs).map((person) => [person.userId, person]));
  const on = (list: List) =>
    [...people.values()].filter(({ userId }) => {
      const chosen = listOf(mine, userId);
      return (chosen === listOf(base, userId) ? listOf(theirs, userId) : chosen) === list;
    });
  const reach = mine.reach === base.reach ? theirs.reach : mine.reach;
  return eachList({ ...theirs, reach }, (_, list) => on(list));
}
