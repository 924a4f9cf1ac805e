import { setTimeout } from "node:timers/promises";
import { must } from "../../support/caller.ts";
import { docx, paragraphs } from "../../support/office-files.ts";
import { PEOPLE, seedDocuments } from "../archive.ts";
import { slowestHeartbeatBeside } from "../fairness/index.ts";
import { percentile, repeat, report, reportUnder, shown, timed } from "../measure.ts";
import { keyOf, seedPeople } from "../seed.ts";
import { PROVIDERS, withDoorplate } from "../subject.ts";
import { PAGE, prose, seedTexts } from "./texts.ts";

const SIZES = {
  long: { count: 10_000, pages: 10 },
  many: { count: 100_000, pages: 1 },
};
export const searchChoices = { providers: PROVIDERS, sizes: Object.keys(SIZES) };

const SEARCH_MS = 200;
const SEARCHABLE_MS = 5000;
const HEARTBEAT_MS = 100;
const RUNS = 21;
const BACKLOG_MS = 6000;
const POOL = 1999;
const MODELS = 20;

const READERS = { "reads all": 0, "reads 0.8%": 7 };
/** See `ownLine`. Each with whether an admin finds anything. */
const SEARCHES = {
  "a word in every document": ["合同", true],
  "one character in every document": ["的", true],
  "a word in 2%": ["保密", true],
  "a code in one": ["CG-2026-004217", true],
  "a word in the oldest fifth": ["旧版", true],
  "two common words that never meet": ["北京 上海", false],
};

const wordFile = (pages, ...more) =>
  docx(paragraphs(...Array.from({ length: 4 * pages }, () => prose(PAGE / 4)), ...more));

/** The documents' files are a few Word files of the same length, which only a rebuild reads. */
async function fill({ node, env, caller, directly }, { count, pages }) {
  const admin = caller(keyOf(0));
  await repeat(MODELS, () =>
    must(admin.upload("model.docx", wordFile(pages), { read: [], edit: [] })),
  );
  await node.end("SIGTERM");
  await directly(async (core) => {
    const models = await core.journal.database.read.documentVersion.findMany();
    await seedDocuments(core, { from: 0, to: count, sharing: "private" });
    for (const [at, { contentId, size }] of models.entries()) {
      await core.journal.write(
        ({ db }) => db.$executeRaw`INSERT INTO "DocumentVersion"
            ("documentId", "version", "contentId", "size", "userId", "userName", "at")
          SELECT "id", 1, ${contentId}, ${size}, "savedById", "savedByName", "savedAt" FROM "Document"
          WHERE "name" <> 'model.docx' AND ("revision" / 10) % ${BigInt(MODELS)} = ${BigInt(at)}`,
      );
    }
  });
  await seedTexts(env, count, pages * PAGE, POOL);
}

const hitsOf = async (who, text) => (await must(who.call("documents.list", { text }))).documents;

async function timeSearches({ caller }, label) {
  for (const [what, [text, exists]] of Object.entries(SEARCHES)) {
    for (const [reader, person] of Object.entries(READERS)) {
      const who = caller(keyOf(person));
      const hits = await hitsOf(who, text);
      if (person === 0 && hits[0]?.snippet.includes(text) !== (exists || undefined))
        throw new Error(`${text} found ${JSON.stringify(hits[0])}`);
      const times = await repeat(RUNS, () => timed(() => hitsOf(who, text)));
      reportUnder(`${label}: ${what}, ${reader}, p95`, percentile(times, 0.95), SEARCH_MS, "ms");
    }
  }
}

/** From the start of a check-in until a search finds its new word. */
async function timeSave(who, id, pages) {
  const word = `marker${Date.now()}`;
  const file = wordFile(pages, word);
  return timed(async () => {
    await must(who.checkIn(id, file));
    while ((await hitsOf(who, word)).length === 0) await setTimeout(100);
  });
}

async function timeIndexing({ node, caller }, label, { pages }) {
  const admin = caller(keyOf(0));
  const { id } = await must(admin.upload("saved.docx", wordFile(pages)));
  const saves = [await timeSave(admin, id, pages)];
  const waiting = async () => (await must(admin.call("search.status"))).counts.waiting;
  let rate;
  const { p99Ms, slowestMs } = await slowestHeartbeatBeside(node, async () => {
    await must(admin.call("search.rebuild"));
    saves.push(await timeSave(admin, id, pages));
    // It queues every document before it reads one.
    let before = -1;
    for (let now = await waiting(); now >= before; now = await waiting()) {
      before = now;
      await setTimeout(1000);
    }
    before = await waiting();
    const tookMs = await timed(async () => {
      const ends = setTimeout(BACKLOG_MS);
      saves.push(...(await repeat(2, () => timeSave(admin, id, pages))));
      await ends;
    });
    rate = ((before - (await waiting())) * 1000) / tookMs;
  });
  reportUnder(`${label}: a save is found, slowest of 4`, Math.max(...saves), SEARCHABLE_MS, "ms");
  report(`${label}: documents that a rebuild reads`, rate, "a second");
  reportUnder(`${label}: heartbeat meanwhile, p99`, p99Ms, HEARTBEAT_MS, "ms");
  report(`${label}: slowest heartbeat meanwhile`, slowestMs, "ms");
}

export async function search({ providers, sizes }) {
  const seed = (core) => seedPeople(core, PEOPLE);
  for (const provider of providers) {
    for (const size of sizes.map((name) => SIZES[name])) {
      await withDoorplate({ provider, seed }, async (subject) => {
        const label = `${provider}, ${shown(size.count)} × ${size.pages} pages`;
        await subject.fillOnce(`search-${size.count}`, () => fill(subject, size));
        await timeSearches(subject, label);
        await timeIndexing(subject, label, size);
      });
    }
  }
}
