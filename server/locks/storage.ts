import type { Provider, Source, Sql } from "../db/database.ts";
import { RowSet, selectOne } from "../db/row-set.ts";
import { idOfFile, type FileKey } from "../journal/events.ts";
import {
  freeFile,
  type FileRecord,
  type LockRow,
  type ReceiptRow,
  type SpentRow,
  type VersionRow,
  type WaiterRow,
} from "./record.ts";

const FILE = ["space", "fileId"] as const;
const file = { space: "TEXT", fileId: "TEXT" } as const;
const someone = { userId: "TEXT", userName: "TEXT" } as const;
const claim = {
  ...someone,
  kind: "TEXT",
  ttlMs: "BIGINT",
  note: "TEXT",
  owner: "TEXT",
  via: "TEXT",
  keyId: "TEXT",
} as const;

export const lockRows = new RowSet<LockRow>(
  "FileLock",
  {
    ...file,
    ...claim,
    tokens: "TEXT",
    phase: "TEXT",
    fence: "BIGINT",
    acquiredAt: "BIGINT",
    lastHeartbeat: "BIGINT",
    expiresAt: "BIGINT",
    connection: "TEXT",
    awaySince: "BIGINT",
    remindAt: "BIGINT",
  },
  FILE,
);
const waiterRows = new RowSet<WaiterRow>(
  "Waiter",
  { ...file, ...claim, position: "BIGINT", token: "TEXT", call: "TEXT", lapsesAt: "BIGINT" },
  [...FILE, "position"],
);
const versionRows = new RowSet<VersionRow>(
  "FileVersion",
  { ...file, ...someone, version: "BIGINT", at: "BIGINT" },
  FILE,
);
const spentRows = new RowSet<SpentRow>(
  "SpentToken",
  { ...file, token: "TEXT", userId: "TEXT", reason: "TEXT", event: "TEXT", forgetAt: "BIGINT" },
  [...FILE, "token"],
);
const receiptRows = new RowSet<ReceiptRow>(
  "Receipt",
  { ...file, request: "TEXT", version: "BIGINT", forgetAt: "BIGINT" },
  [...FILE, "request"],
);

/** A file, with the token and the request whose past a rule will ask about. */
export interface Need extends FileKey {
  token?: string;
  request?: string;
}

const distinct = <T>(items: T[], idOf: (item: T) => string) => [
  ...new Map(items.map((item) => [idOf(item), item])).values(),
];

/** Loads every named file in one statement, along with the `extra` values of the same snapshot. */
export async function loadFiles<Extra extends string = never>(
  source: Source,
  needs: readonly Need[],
  extra?: Record<Extra, Sql>,
) {
  const { provider } = source;
  const records = new Map(needs.map((need) => [idOfFile(need), freeFile(need)]));
  const files = [...records.values()];
  const having = <Name extends "token" | "request">(name: Name) =>
    distinct(
      needs.filter((need): need is Need & Record<Name, string> => need[name] !== undefined),
      (need) => idOfFile(need) + "\0" + need[name],
    );

  const row = await selectOne(source, {
    locks: lockRows.select(provider, FILE, files),
    waiters: waiterRows.select(provider, FILE, files),
    versions: versionRows.select(provider, FILE, files),
    spent: spentRows.select(provider, [...FILE, "token"], having("token")),
    receipts: receiptRows.select(provider, [...FILE, "request"], having("request")),
    ...extra,
  });

  const of = (key: FileKey) => records.get(idOfFile(key)) as Building;
  for (const lock of lockRows.parse(String(row.locks))) of(lock).lock = lock;
  for (const version of versionRows.parse(String(row.versions))) of(version).version = version;
  for (const spent of spentRows.parse(String(row.spent))) of(spent).spent.push(spent);
  for (const receipt of receiptRows.parse(String(row.receipts))) of(receipt).receipts.push(receipt);
  const waiters = waiterRows.parse(String(row.waiters)).sort((a, b) => a.position - b.position);
  for (const waiter of waiters) of(waiter).line.push(waiter);

  return {
    records,
    extra: row as Record<string, string | bigint> as Record<Extra, string | bigint>,
  };
}

/** A record while it is being loaded. */
type Building = {
  -readonly [Part in keyof FileRecord]: FileRecord[Part] extends readonly (infer Row)[]
    ? Row[]
    : FileRecord[Part];
};

/** The statements that turn the stored records `before` into `after`. */
export function storeFiles(provider: Provider, before: FileRecord[], after: FileRecord[]): Sql[] {
  const changes = <Row extends { [Column in keyof Row]: string | number | null }>(
    rows: RowSet<Row>,
    part: (record: FileRecord) => Row | readonly Row[],
  ) => rows.changes(provider, before.flatMap(part), after.flatMap(part));
  return [
    ...changes(lockRows, (record) => record.lock ?? []),
    ...changes(waiterRows, (record) => record.line),
    ...changes(versionRows, (record) => record.version ?? []),
    ...changes(spentRows, (record) => record.spent),
    ...changes(receiptRows, (record) => record.receipts),
  ];
}
