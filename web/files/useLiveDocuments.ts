import { useThrottledCallback } from "@mantine/hooks";
import { useEffect, useEffectEvent, useState } from "react";
import type { FileUpdate } from "../../client/connection/connection.ts";
import type { Body, Document, EventType, Lock } from "../../client/protocol/index.ts";
import { usePush } from "../../client/react.ts";
import { connection } from "../api/connection.ts";
import { refresh, usePage } from "../api/queries.ts";

/** After these a row needs only the lock that came with the push. */
const LOCK_ONLY: string[] = [
  "acquired",
  "released",
  "expired",
  "broken",
  "replaced",
  "away",
  "back",
  "continued",
  "rescheduled",
  "due_soon",
  "queued",
  "left",
] satisfies EventType[];

/** Only the rows are watched: a push for each upload would have every open list read at once. */
const NEW_FILES_MS = 30_000;

/** One page of documents, whose rows follow every change to them. */
export function useLiveDocuments(body: Body<"documents.list">) {
  const { query, paging } = usePage("documents.list", body, { refetchInterval: NEW_FILES_MS });
  const listed = query.data?.documents;
  const [locks, setLocks] = useState<Record<string, Lock | null>>({});
  const reload = useThrottledCallback(() => void refresh("documents.list"), 500);

  // A new task or turn comes with a notice in the inbox.
  usePush("inbox.changed", reload);
  usePush("holds.changed", () => {
    if (body.view === "held") reload();
  });

  const hear = useEffectEvent((id: string, { state, event }: FileUpdate) => {
    if (state) setLocks((known) => ({ ...known, [id]: state.lock }));
    const row = listed?.find((document) => document.id === id);
    const changed = event ? !LOCK_ONLY.includes(event.type) : state?.version !== row?.version;
    if (changed || (body.view === "held" && state?.lock?.fence !== row?.lock?.fence)) reload();
  });
  const ids = listed?.map(({ id }) => id).join(" ");
  useEffect(() => {
    if (!ids) return;
    const stops = ids.split(" ").map((id) => connection.watch(id, (update) => hear(id, update)));
    return () => {
      for (const stop of stops) stop();
      setLocks({});
    };
  }, [ids]);

  const rows = listed?.map((row): Document => {
    const lock = locks[row.id];
    return lock === undefined ? row : { ...row, lock };
  });
  return { query, paging, rows, keyOf: (row: Document) => row.id };
}
