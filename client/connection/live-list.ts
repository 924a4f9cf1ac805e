import { isTemporary } from "../errors.ts";
import type { Body, Document, Result } from "../protocol/index.ts";
import type { Connection } from "./connection.ts";

const RETRY_MS = 1000;

/** The number of the list that each connection asked for last. */
const latest = new WeakMap<Connection, number>();

export interface ListListener {
  /** The whole page, at first and after each change. A row that has not changed is the same object. */
  onPage(page: Result<"documents.list">): void;
  /** What is temporary is tried again, and so is everything after a reconnect. */
  onError(error: unknown): void;
}

/** Keeps one page of documents current. A connection has one at a time. Returns its end. */
export function watchList(
  connection: Connection,
  query: Body<"documents.list">,
  listener: ListListener,
) {
  let list: number | undefined;
  let rows: Document[] = [];
  let retry: ReturnType<typeof setTimeout> | undefined;

  function start() {
    const mine = (list = (latest.get(connection) ?? 0) + 1);
    latest.set(connection, mine);
    rows = [];
    clearTimeout(retry);
    connection.call("documents.watch", { ...query, list: mine }).catch((error: unknown) => {
      if (list !== mine) return;
      listener.onError(error);
      if (isTemporary(error) && connection.status === "online") retry = setTimeout(start, RETRY_MS);
    });
  }

  const stops = [
    connection.on("list.changed", ({ drop, put, cursor, ...push }) => {
      if (push.list !== list) return;
      const taken = new Set([...drop, ...put.map(({ document }) => document.id)]);
      rows = rows.filter(({ id }) => !taken.has(id));
      for (const { at, document } of put) rows.splice(at, 0, document);
      listener.onPage({ documents: rows, cursor });
    }),
    connection.onStatus((status) => {
      // A first attempt that fails must be heard of too.
      if (status === "online" || list === undefined) start();
    }),
  ];
  if (connection.status !== "connecting") start();

  return () => {
    const mine = list;
    list = undefined;
    clearTimeout(retry);
    for (const stop of stops) stop();
    // Not if the next list has taken its place, as it does within this tick on most pages.
    queueMicrotask(() => {
      if (mine === undefined || mine !== latest.get(connection) || connection.status !== "online")
        return;
      connection.call("documents.unwatch", {}).catch(() => undefined);
    });
  };
}
