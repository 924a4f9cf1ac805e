import type { Access, Document, Policy, Someone } from "../../client/protocol/index.ts";

export type Reach = Policy["defaultAccess"];

/** Access as the form holds it: names survive a look at another choice. */
export interface Sharing {
  reach: Reach;
  editors: Someone[];
  readers: Someone[];
}

export const defaultSharing = (policy: Policy): Sharing => ({
  reach: policy.defaultAccess,
  editors: [],
  readers: [],
});

export function toSharing({ read, edit }: Document["access"]): Sharing {
  if (edit === "everyone") return { reach: "everyone_edits", editors: [], readers: [] };
  if (read === "everyone") return { reach: "everyone_reads", editors: edit, readers: [] };
  return { reach: "private", editors: edit, readers: read };
}

const ids = (people: Someone[]) => people.map(({ userId }) => userId);

export const byUserId = ({ read, edit }: Document["access"]): Access => ({
  read: read === "everyone" ? read : ids(read),
  edit: edit === "everyone" ? edit : ids(edit),
});

export function toAccess({ reach, editors, readers }: Sharing): Access {
  return {
    read: reach === "private" ? ids(readers) : "everyone",
    edit: reach === "everyone_edits" ? "everyone" : ids(editors),
  };
}

export type List = "editors" | "readers";

/** Whoever is put on one list leaves the other, or "may only read" would not be so. */
export function withList(sharing: Sharing, list: List, people: Someone[]): Sharing {
  const other = list === "editors" ? "readers" : "editors";
  const rest = sharing[other].filter(({ userId }) => !ids(people).includes(userId));
  return { ...sharing, [list]: people, [other]: rest };
}

export const namedIn = (...sharings: Sharing[]) =>
  sharings.flatMap(({ editors, readers }) => [...editors, ...readers]);

const listOf = (sharing: Sharing, userId: string) =>
  (["editors", "readers"] as const).find((list) => ids(sharing[list]).includes(userId));

/** What was changed from `base` to `mine`, done to `theirs` instead. */
export function rebase(base: Sharing, mine: Sharing, theirs: Sharing): Sharing {
  const people = new Map(namedIn(mine, theirs).map((person) => [person.userId, person]));
  const on = (list: List) =>
    [...people.values()].filter(({ userId }) => {
      const chosen = listOf(mine, userId);
      return (chosen === listOf(base, userId) ? listOf(theirs, userId) : chosen) === list;
    });
  const reach = mine.reach === base.reach ? theirs.reach : mine.reach;
  return { reach, editors: on("editors"), readers: on("readers") };
}
