// Documents' names are indexed by their pairs of characters, because most Chinese words have two and
// a trigram index finds none of those. Digits also go by threes, since any pair of them is common.
// Migration 0005 has the index; triggers or PostgreSQL keep it.
import { sql, type Provider, type Sql } from "./database.ts";

/** More would narrow nothing further. */
const MOST_TERMS = 40;

const hex = (text: string) => Buffer.from(text).toString("hex");

/** A word of one character is the start of a pair, or the name's end. */
function termsOf(word: string) {
  if (Array.from(word).length === 1) return [{ term: hex(word), prefix: true }];
  // A pair inside a longer number says less than the three digits that it is part of.
  const pieces = word
    .replace(/\d{3,}/g, (number) => `${number.slice(0, 1)} ${number.slice(-1)}`)
    .split(" ");
  const threes = word.matchAll(/(?=(\d{3}))/g);
  const pairs = pieces.flatMap((piece) => [...piece.matchAll(/(?=(..))/gsu)]);
  return [...pairs, ...threes].map(([, term = ""]) => ({ term: hex(term), prefix: false }));
}

/** Selects the revisions of the documents whose names may hold all of these folded words. */
export function namesWith(provider: Provider, words: string[]): Sql {
  const query = (anyEnd: string, and: string) =>
    [...new Set(words.flatMap(termsOf).map(({ term, prefix }) => (prefix ? term + anyEnd : term)))]
      .slice(-MOST_TERMS)
      .join(and);
  return provider === "sqlite"
    ? sql`SELECT rowid AS "revision" FROM "NameIndex" WHERE "NameIndex" MATCH ${query("*", " AND ")}`
    : sql`SELECT "revision" FROM "Document"
        WHERE "namePairs"("searchText") @@ CAST(${query(":*", " & ")} AS tsquery)`;
}
