import type { Db, Source, Sql, Transaction } from "../db/database.ts";
import type { Changes, Lookup } from "../db/table.ts";

/**
 * A transaction as its write sees it. What the write has decided is stored before anything more is
 * asked, so there is one view of its rows. Once it has ended, nothing can be asked: the connection
 * is by then in someone else's transaction.
 */
export class WriteSource implements Source {
  readonly provider;
  readonly db: Db;
  /** Each gives the changes that it has gathered since it was last asked. */
  readonly gatherers: (() => Changes[])[] = [];
  #transaction: Transaction | undefined;

  constructor(transaction: Transaction) {
    this.#transaction = transaction;
    this.provider = transaction.provider;
    this.db = new Proxy(transaction.db, {
      get: (_, name: keyof Db) => this.#upToDate().db[name],
    });
  }

  row<Row>(statement: Sql) {
    return this.#upToDate().row<Row>(statement);
  }

  rows<Row>(statement: Sql) {
    return this.#upToDate().rows<Row>(statement);
  }

  scan<Row>(statement: Sql) {
    return this.#upToDate().scan<Row>(statement);
  }

  find<Row>(lookups: readonly Lookup[], also?: Sql) {
    return this.#upToDate().find<Row>(lookups, also);
  }

  store(...changes: Changes[]) {
    this.#upToDate().store(changes);
  }

  send(statement: Sql) {
    this.#upToDate().send(statement);
  }

  gather() {
    return this.gatherers.flatMap((gatherer) => gatherer());
  }

  end() {
    this.#transaction = undefined;
  }

  #upToDate() {
    const transaction = this.#transaction;
    if (!transaction) throw new Error("A write's client was used after the write had ended.");
    transaction.store(this.gather());
    return transaction;
  }
}

/** Something that one write remembers. Outside a write it is made afresh each time. */
export function perWrite<T>(make: () => T) {
  const made = new WeakMap<Source, T>();
  return (source: Source): T => {
    const value = made.get(source) ?? make();
    if (source instanceof WriteSource) made.set(source, value);
    return value;
  };
}
