import type { Input, SignOff } from "../../../client/protocol/index.ts";
import { raw, sql, type Source } from "../../db/database.ts";
import { quoted, Table } from "../../db/table.ts";
import { pageOf, revisionCursor } from "../../paging.ts";
import { iso } from "../../time.ts";
import type { Signature } from "../../workflow/run.ts";

/** See the model SignOff in prisma/schema.prisma. */
export interface SignOffRow extends Signature {
  documentId: string;
  forName: string | null;
}

export const signOffRows = new Table<SignOffRow>(
  "SignOff",
  {
    documentId: "TEXT",
    revision: "BIGINT",
    stepId: "TEXT",
    step: "TEXT",
    userId: "TEXT",
    userName: "TEXT",
    forId: "TEXT",
    forName: "TEXT",
    at: "BIGINT",
    version: "BIGINT",
    comment: "TEXT",
    voidedAt: "BIGINT",
    voidedBy: "TEXT",
  },
  ["documentId", "revision"],
);

/** Each document's, oldest first. */
export async function loadSignOffs(source: Source, ids: string[]) {
  const found = new Map(ids.map((id) => [id, [] as SignOffRow[]]));
  const keys = ids.map((documentId) => ({ documentId }));
  const lookup = signOffRows.lookUp(["documentId"], keys, (row) =>
    found.get(row.documentId)?.push(row),
  );
  if (ids.length > 0) await source.find([lookup]);
  for (const rows of found.values()) rows.sort((a, b) => a.revision - b.revision);
  return (id: string) => found.get(id) ?? [];
}

export const showSignOff = (row: SignOffRow): SignOff => ({
  userId: row.userId,
  userName: row.userName,
  for: row.forId === null ? null : { userId: row.forId, userName: row.forName ?? row.forId },
  step: row.step,
  at: iso(row.at),
  version: row.version,
  comment: row.comment,
  voidedAt: row.voidedAt === null ? null : iso(row.voidedAt),
  voidedBy: row.voidedBy,
});

/** A signed version is never thinned, so its hash is always there to be found. */
export async function readRecord(source: Source, { id, cursor, limit }: Input<"steps.record">) {
  const rows = await source.rows<Record<keyof SignOffRow, unknown> & { sha256: string | null }>(sql`
    SELECT ${raw(quoted(signOffRows.columns, "s."))}, c."sha256" FROM "SignOff" s
    LEFT JOIN "DocumentVersion" v ON v."documentId" = s."documentId" AND v."version" = s."version"
    LEFT JOIN "Content" c ON c."id" = v."contentId"
    WHERE s."documentId" = ${id} AND s."revision" > ${cursor ? revisionCursor(cursor) : 0}
    ORDER BY s."revision" LIMIT ${limit + 1}`);
  const page = pageOf(rows, limit, (row) => String(row.revision));
  const signOffs = page.items.map((stored) => {
    const row = signOffRows.from(stored);
    return { ...showSignOff(row), stepId: row.stepId, sha256: stored.sha256 };
  });
  return { signOffs, cursor: page.cursor };
}
