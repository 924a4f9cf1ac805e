import type { Input, Person, Someone } from "../../client/protocol/index.ts";
import type { Db } from "../db/database.ts";
import { containsWords, searchText } from "../db/search-text.ts";
import type { Write } from "../journal/write.ts";
import { pageOf } from "../paging.ts";
import { forbidden, invalid, notFound, refuse } from "../refusal.ts";
import { logAccount } from "./account-log.ts";

export const someoneOf = (row: { id: string; name: string }): Someone => ({
  userId: row.id,
  userName: row.name,
});

const showPerson = (row: {
  id: string;
  name: string;
  admin: boolean;
  disabled: boolean;
}): Person => ({
  ...someoneOf(row),
  admin: row.admin,
  disabled: row.disabled,
});

export async function findPerson(db: Db, userId: string): Promise<Person> {
  const row = await db.person.findUnique({ where: { id: userId } });
  return row ? showPerson(row) : refuse(notFound(`Nobody is called ${userId}.`));
}

/** Refuses, naming `field`, unless every one of these people exists. */
export async function requirePeople(db: Db, field: string, userIds: string[]) {
  const rows = await db.person.findMany({ where: { id: { in: userIds } }, select: { id: true } });
  const known = new Set(rows.map((row) => row.id));
  const unknown = userIds.find((id) => !known.has(id));
  if (unknown !== undefined) refuse(invalid(field, `nobody is called ${unknown}`));
}

export const hasAdmin = async (db: Db) => (await db.person.count({ where: { admin: true } })) > 0;

export async function listPeople(db: Db, input: Input<"people.list">, withDisabled: boolean) {
  const { search, cursor, limit } = input;
  const rows = await db.person.findMany({
    where: {
      AND: containsWords(search),
      id: cursor ? { gt: cursor } : undefined,
      disabled: withDisabled ? undefined : false,
    },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const page = pageOf(rows, limit, (row) => row.id);
  return { people: page.items.map(showPerson), cursor: page.cursor };
}

interface NewPerson {
  username: string;
  name?: string;
  admin: boolean;
  passwordHash: string;
}

export async function addPerson(write: Write, person: NewPerson, actor?: Someone): Promise<Person> {
  const { username: id, name = id, admin, passwordHash } = person;
  if (await write.db.person.findUnique({ where: { id } })) {
    refuse(invalid("username", `${id} is taken`, "name_taken"));
  }
  const row = await write.db.person.create({
    data: {
      id,
      name,
      searchText: searchText(`${id} ${name}`),
      admin,
      passwordHash,
      createdAt: write.now,
    },
  });
  logAccount(write, id, "person_added", someoneOf(row), { actor });
  return showPerson(row);
}

interface Changes {
  name?: string;
  admin?: boolean;
  disabled?: boolean;
  passwordHash?: string;
}

export async function changePerson(write: Write, before: Person, changes: Changes, actor: Someone) {
  const { db } = write;
  const id = before.userId;
  const { name = before.userName, admin = before.admin, disabled = before.disabled } = changes;
  const { passwordHash } = changes;
  const row = await db.person.update({
    where: { id },
    data: { name, searchText: searchText(`${id} ${name}`), admin, disabled, passwordHash },
  });
  const log = (type: "person_changed" | "person_disabled" | "password_changed") =>
    logAccount(write, id, type, someoneOf(row), { actor });

  if (passwordHash) log("password_changed");
  if (disabled && !before.disabled) log("person_disabled");
  else if (name !== before.userName || admin !== before.admin || disabled !== before.disabled) {
    log("person_changed");
  }
  return showPerson(row);
}

export async function requireAnAdminLeft(db: Db) {
  if ((await db.person.count({ where: { admin: true, disabled: false } })) === 0) {
    refuse(forbidden("That would leave no admin.", "last_admin"));
  }
}
