// The index of what documents say. It gives the parts that may hold a word, and their text decides.
// Its terms are single characters and pairs, since most Chinese words have one or two, and threes of
// letters and digits, since any pair of those is common. Migration 0012 has the index: FTS5, or GIN.
import { sql, type Db, type Provider, type Sql } from "./database.ts";

/** Where the scripts with thousands of characters begin. */
const CJK = 0x2e80;
const SPACE = 0x20;
/** More would narrow nothing further. */
const MOST_TERMS = 24;

/** The terms that begin at one place of a folded text, shortest first. Two may share a number. */
function termsAt(text: string, at: number) {
  // Past the end, these are NaN.
  const [a, b, c] = [text.charCodeAt(at), text.charCodeAt(at + 1), text.charCodeAt(at + 2)];
  if (!(a > SPACE)) return [];
  if (!(b > SPACE)) return [a];
  const pair = (a << 16) | b;
  const hasThree = c > SPACE && Math.max(a, b, c) < CJK;
  return hasThree ? [a, pair, Math.imul(pair, 0x9e3779b1) ^ c] : [a, pair];
}

function written(provider: Provider, terms: number[]) {
  return provider === "sqlite"
    ? terms.map((term) => (term >>> 0).toString(36)).join(" ")
    : `{${terms.join()}}`;
}

/** All of a folded text's terms, as the database takes them. */
export function termsIn(provider: Provider, folded: string) {
  const terms = new Set<number>();
  for (let at = 0; at < folded.length; at++)
    for (const term of termsAt(folded, at)) terms.add(term);
  return written(provider, [...terms]);
}

/** Selects, as "id", the document of each part that may hold this folded word. */
export function partsWith(provider: Provider, word: string): Sql {
  const longest = new Set<number>();
  for (let at = 0, covered = 0; at < word.length; at++) {
    const terms = termsAt(word, at);
    // One that lies inside the one before it says nothing more.
    if (at + terms.length > covered) for (const term of terms.slice(-1)) longest.add(term);
    covered = Math.max(covered, at + terms.length);
  }
  const terms = written(provider, [...longest].slice(-MOST_TERMS));
  return provider === "sqlite"
    ? sql`SELECT p."documentId" AS "id" FROM "TextIndex" CROSS JOIN "TextPart" p INDEXED BY "TextPartOf"
        WHERE "TextIndex" MATCH ${terms} AND p."id" = "TextIndex".rowid`
    : sql`SELECT "documentId" AS "id" FROM "TextPart"
        WHERE "textTerms"("terms") @> CAST(CAST(${terms} AS text) AS integer[])`;
}

/** Whether the part `p` does hold it. */
export const partHolds = (provider: Provider, word: string) =>
  provider === "sqlite"
    ? sql`instr(p."folded", ${word}) > 0`
    : sql`strpos(p."folded", ${word}) > 0`;

export interface Part {
  documentId: string;
  index: number;
  text: string;
  folded: string;
  /** From `termsIn`. */
  terms: string;
}

/** Deleting the row takes it out of the index again. */
export async function insertPart(provider: Provider, db: Db, part: Part) {
  const { documentId, index, text, folded, terms } = part;
  const into = sql`INSERT INTO "TextPart" ("documentId", "index", "text", "folded"`;
  const values = sql`VALUES (${documentId}, ${index}, ${text}, ${folded}`;
  if (provider === "postgresql") {
    await db.$executeRaw`${into}, "terms") ${values}, CAST(CAST(${terms} AS text) AS integer[]))`;
    return;
  }
  await db.$executeRaw`${into}) ${values})`;
  await db.$executeRaw`INSERT INTO "TextIndex" (rowid, terms) VALUES (last_insert_rowid(), ${terms})`;
}
