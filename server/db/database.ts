import type { Sql } from "@prisma/client/runtime/client";
import type { Prisma } from "./generated/sqlite/client.ts";

export { empty, join, raw, sqltag as sql, type Sql } from "@prisma/client/runtime/client";
export type { Prisma };

/** Prisma's typed client. Both providers' clients come from one schema, so one type serves. */
export type Db = Prisma.TransactionClient;

export type Provider = "sqlite" | "postgresql";

/** All that differs between SQLite and PostgreSQL. */
export interface Database {
  readonly provider: Provider;
  /** Sees only what is committed. It cannot write. */
  readonly read: Db;
  /** The database's clock, in milliseconds since 1970. */
  readonly clock: Sql;
  /** For the journal, which runs one at a time. It is durable once this resolves. */
  transact<T>(work: (db: Db) => Promise<T>): Promise<T>;
  /** Runs writes that touch different rows, in as few round trips as the database allows. */
  executeAll(db: Db, statements: Sql[], announceRevision?: number): Promise<void>;
  /** Calls back when another process may have written. Followers poll as well. */
  listen(onWrite: (revision?: number) => void): void;
  close(): Promise<void>;
}

// The journal bounds its own waits, and Prisma's timeout would not cancel a statement anyway.
export const transactionOptions = { maxWait: 60_000, timeout: 24 * 60 * 60_000 };
