// The heaviest things that one caller may ask for. Each sets itself up and gives the work to be watched.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { limits } from "../../../client/protocol/limits.ts";
import { MAX_FRAME_BYTES } from "../../../server/api/frames.ts";
import { HOUR } from "../../../server/time.ts";
import { must } from "../../support/caller.ts";
import { EVENTS_EACH } from "../archive.ts";
import { repeat } from "../measure.ts";
import { keyOf, seedLocks } from "../seed.ts";

export const DOCUMENTS = 10_000;
const UPLOADS = 100;
const UPLOAD_MIB = 4;
const LIVE_LOCKS = 100_000;
const SCRAPES = 100;
const PAGE = 50;

const atOnce = (count, work) => Promise.all(Array.from({ length: count }, (_, i) => work(i)));
const named = (first) => Array.from({ length: limits.namedPeople }, (_, i) => `p${first + i}`);
const crowd = { read: named(100), edit: named(300) };

const frameOfLists =
  (person, limit) =>
  async ({ caller }) => {
    const socket = await caller(keyOf(person)).socket();
    // The harness would keep every reply.
    socket.offAny();
    const frame = Array.from({ length: limits.commandsPerFrame }, (_, id) => [
      id,
      "documents.list",
      { limit },
    ]);
    let unanswered = frame.length;
    return () =>
      new Promise((resolve, reject) => {
        socket.on("disconnect", (reason) =>
          reject(new Error(`The lister lost its socket: ${reason}`)),
        );
        socket.on("replies", (replies) => {
          const wrong = replies.find(([, reply]) => reply.documents?.length !== limit);
          if (wrong) reject(new Error(`Not a full page: ${JSON.stringify(wrong).slice(0, 300)}`));
          if ((unanswered -= replies.length) === 0) resolve();
        });
        must(socket.call("commands", frame)).catch(reject);
      });
  };

export const burdens = {
  export: [
    "the audit export of 100,000 events",
    ({ caller }) =>
      async () => {
        const response = await caller(keyOf(0)).fetch(
          "/audit.csv?timeZone=Asia/Shanghai&language=en",
        );
        const { length } = (await response.text()).split("\n");
        assert.ok(length > DOCUMENTS * EVENTS_EACH, `the export is whole, not ${length} lines`);
      },
  ],
  lists: ["a frame of 1,000 lists", frameOfLists(2, PAGE)],
  "long-lists": ["a frame of 1,000 lists of 1,000 rows", frameOfLists(3, limits.pageSize)],
  uploads: [
    `${UPLOADS} uploads of ${UPLOAD_MIB} MiB`,
    async ({ caller }) => {
      const files = await repeat(UPLOADS, () => randomBytes(UPLOAD_MIB * 2 ** 20));
      return () =>
        atOnce(UPLOADS, (i) => must(caller(keyOf(100 + i)).upload("scan.pdf", files[i])));
    },
  ],
  nested: [
    "an 8 MB frame of nested brackets",
    async ({ caller }) => {
      const socket = await caller(keyOf(4)).socket();
      const depth = MAX_FRAME_BYTES / 2 - 100;
      // By hand, since JSON.stringify cannot go so deep. 2 is an event, 3 its answer and 7 their number.
      const packet = `27["documents.list",${"[".repeat(depth)}${"]".repeat(depth)}]`;
      return async () => {
        const answer = await new Promise((resolve) => {
          socket.io.engine.once("message", resolve).once("close", resolve).write(packet);
        });
        assert.match(answer, /^37.*"code":"(too_large|invalid)"/);
      };
    },
  ],
  named: [
    "an upload that names 400 people",
    ({ caller }) =>
      () =>
        must(caller(keyOf(5)).upload("circular.txt", "To all", crowd)),
  ],
  steps: [
    `a page of ${PAGE} documents with full steps`,
    async ({ caller }) => {
      const owner = caller(keyOf(6));
      const steps = Array(limits.stepsPerDocument).fill({ name: "Sign", handlers: named(100) });
      await repeat(PAGE, async (i) => {
        const { id } = await must(owner.upload(`long way ${i}.txt`, "", crowd));
        await must(owner.call("steps.set", { id, steps }));
      });
      const socket = await owner.socket();
      return async () => {
        const { documents } = await must(socket.call("documents.list", {}));
        assert.equal(
          documents.filter((row) => row.workflow?.steps.length === steps.length).length,
          PAGE,
        );
      };
    },
  ],
  metrics: [
    `${SCRAPES} calls of /metrics among 100,000 locks`,
    async ({ node, directly, settle }) => {
      await directly((core) => seedLocks(core, 0, LIVE_LOCKS, Date.now() + HOUR));
      await settle();
      const scrape = async () => (await fetch(`${node.url}/metrics`)).text();
      return () =>
        atOnce(SCRAPES, async () => assert.match(await scrape(), /^doorplate_locks \d+$/m));
    },
  ],
};
