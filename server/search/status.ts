import type { Result } from "../../client/protocol/index.ts";
import type { UnreadableCause } from "../../client/protocol/reading.ts";
import { sql, type Source } from "../db/database.ts";
import type { StoredDocument } from "../documents/rows.ts";
import type { View } from "../journal/write.ts";

export async function countTexts({ db }: View): Promise<Result<"search.status">["counts"]> {
  const read = await db.documentText.groupBy({
    by: ["cause"],
    where: { lane: null },
    _count: true,
    orderBy: { cause: "asc" },
  });
  const done = read.reduce((sum, { _count }) => sum + _count, 0);
  return {
    searchable: read.find(({ cause }) => cause === null)?._count ?? 0,
    waiting: Math.max(0, (await db.document.count()) - done),
    notSearchable: read.flatMap(({ cause, _count: count }) =>
      cause ? { cause: cause as UnreadableCause, count } : [],
    ),
  };
}

export async function whyNotSearchable(
  source: Source,
  { id, version }: Pick<StoredDocument, "id" | "version">,
) {
  const [row] = await source.rows<{ cause: UnreadableCause | null }>(
    sql`SELECT "cause" FROM "DocumentText" WHERE "documentId" = ${id} AND "version" = ${version}`,
  );
  return row?.cause ?? undefined;
}
