import { expect, test } from "vitest";
import { rebase, toAccess, withList } from "./sharing.ts";

const people = (ids) => [...ids].map((userId) => ({ userId, userName: userId }));
const sharing = (editors, readers, reach = "private") => ({
  reach,
  editors: people(editors),
  readers: people(readers),
});

test("whoever is put on one list leaves the other", () => {
  expect(withList(sharing("ab", "c"), "readers", people("ca"))).toEqual(sharing("b", "ca"));
  expect(withList(sharing("a", "bc"), "editors", people("ab"))).toEqual(sharing("ab", "c"));
});

test("a form's own changes are kept, and all else follows the document", () => {
  const [base, mine, theirs] = [sharing("abc", "d"), sharing("ax", "db"), sharing("bcy", "")];
  expect(toAccess(rebase(base, mine, theirs))).toEqual({ edit: ["x", "y"], read: ["b"] });
  const open = (editors) => sharing(editors, "", "everyone_reads");
  expect(rebase(open(""), open("a"), sharing("", "b"))).toEqual(sharing("a", "b"));
});
