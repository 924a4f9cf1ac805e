// What the archive's documents say, written straight into the index: reading 100,000 files would take
// most of an hour. Each part is one of a pool of made-up Chinese texts, and a line of its document's own.
import { readFileSync } from "node:fs";
import path from "node:path";
import Sqlite from "better-sqlite3";
import { fold } from "../../../client/protocol/matching.ts";
import { sqliteFile } from "../../../server/db/sqlite.ts";
import { termsIn } from "../../../server/db/text-index.ts";
import { packageRoot } from "../../../server/package-root.ts";
import { PART_LENGTH } from "../../../server/search/parts.ts";
import { query } from "../../support/postgresql.ts";
import { numberOf } from "../archive.ts";

/** The characters on a page of an official letter: 22 lines of 28. */
export const PAGE = 616;

const MIGRATION = readFileSync(
  path.join(packageRoot, "prisma/migrations/postgresql/0012_search.sql"),
  "utf8",
);

let state = 1;
const random = () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff;
/** By Zipf's law, as a language has its words. */
const oneOf = (all) => all[Math.floor(all.length ** random()) - 1];
// From a range that has none of the characters which are searched for.
const characters = Array.from({ length: 3000 }, (_, n) => String.fromCharCode(0x8000 + n));
const vocabulary = Array.from({ length: 30_000 }, () => oneOf(characters) + oneOf(characters));

export function prose(length) {
  let text = "";
  while (text.length < length) text += oneOf(vocabulary) + (random() < 0.15 ? "，" : "");
  return text.slice(0, length);
}

/** What document `n` of `count` says besides. It comes last, where a search is longest in finding it. */
export const ownLine = (n, count) =>
  [
    `甲方的合同 付款 Ref.${numberOf(n).replace("HT", "CG-2026")}`,
    n % 51 === 0 && "保密",
    n < count / 5 && "旧版",
    n % 2 === 0 ? "北京" : "上海",
  ]
    .filter(Boolean)
    .join(" ");

/** Gives d0, d1, … their text. No node may be running. */
export async function seedTexts({ DATABASE_URL, DOORPLATE_DATA_DIR }, count, length, poolSize) {
  const provider = DATABASE_URL ? "postgresql" : "sqlite";
  const sqlite = DATABASE_URL ? undefined : new Sqlite(sqliteFile(DOORPLATE_DATA_DIR));
  const run = async (text) => (sqlite ? sqlite.exec(text) : query(DATABASE_URL, text));
  const columnsOf = (text) => `'${text}', '${fold(text)}', '${termsIn(provider, fold(text))}'`;
  const terms = sqlite ? "TEXT" : "INTEGER[]";
  const parts = Math.ceil(length / PART_LENGTH);
  const pool = Array.from(
    { length: poolSize },
    (_, n) => `(${n}, ${columnsOf(prose(length / parts))})`,
  );
  const own = Array.from({ length: count * parts }, (_, id) => {
    const [n, index] = [Math.floor(id / parts), id % parts];
    const line = index === parts - 1 ? ` ${ownLine(n, count)}` : "";
    // Below 0, where it takes no number that the server will give.
    return `(${id - count * parts}, 'd${n}', ${index}, ${id % poolSize}, ${columnsOf(line)})`;
  });
  const both = `FROM own CROSS JOIN pool WHERE pool.n = own.n ORDER BY own.id`;
  const row = `own.id, own.document, own.place, pool.folded || own.folded, pool.text || own.text`;
  const into = `INSERT INTO "TextPart" ("id", "documentId", "index", "folded", "text"`;
  await run(`BEGIN;
    CREATE TEMPORARY TABLE pool (n INTEGER PRIMARY KEY, text TEXT, folded TEXT, terms ${terms});
    CREATE TEMPORARY TABLE own (id INTEGER PRIMARY KEY, document TEXT, place INTEGER, n INTEGER,
      text TEXT, folded TEXT, terms ${terms});
    INSERT INTO pool VALUES ${pool.join()};
    INSERT INTO own VALUES ${own.join()};
    INSERT INTO "DocumentText" ("documentId", "version", "askedAt")
      SELECT document, 1, 0 FROM own WHERE place = 0;
    ${
      sqlite
        ? `INSERT INTO "TextIndex" ("TextIndex", rank) VALUES ('hashsize', 50000000);
          ${into}) SELECT ${row} ${both};
          INSERT INTO "TextIndex" (rowid, terms) SELECT own.id, pool.terms || ' ' || own.terms ${both};
          INSERT INTO "TextIndex" ("TextIndex", rank) VALUES ('hashsize', 1048576);
          -- Else huge segments stay on the lowest level, as in no real office, and an early write merges them whole.
          INSERT INTO "TextIndex" ("TextIndex") VALUES ('optimize');`
        : `SET LOCAL maintenance_work_mem = '1GB';
          DROP INDEX "TextIndex";
          ${into}, "terms") SELECT ${row}, pool.terms || own.terms ${both};
          ${MIGRATION.match(/^(CREATE|ALTER) INDEX "TextIndex".*/gm).join("")}`
    }
    COMMIT`);
  sqlite?.close();
}
