import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import type { Db, Transaction } from "./database.ts";
import { isReadOnly, markLost } from "./faults.ts";
import { PrismaClient } from "./generated/postgresql/client.ts";
import { guestAdapter } from "./guest-adapter.ts";
import { sourceOver, storeRows, type Query } from "./postgresql-rows.ts";

/** A plan made while a table was empty scans all of it, so none is kept for longer than this. */
const PLAN_MS = 1000;

const ignore = () => undefined;

/** This tick's statements go in one packet, which wakes the server once. */
function sendTogether({ connection: { stream } }: pg.Client) {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

/** A node's one writing connection. It is pipelined, so a batch takes two round trips. */
export async function openWriter(
  config: pg.ClientConfig,
  schema: string,
  onNewPrimary: () => void,
) {
  let client: pg.Client | undefined;
  let open: pg.Client | undefined;
  let plannedAt = 0;
  let wasReadOnly = false;
  const names = new Map<string, string>();

  // The adapter takes only a pool. This one hands every query to the open transaction.
  const pool = Object.assign(new pg.Pool(config), {
    query: (query: pg.QueryConfig) => open?.query(query).catch(markLost),
  });
  const adapter = guestAdapter(
    await new PrismaPg(pool, { schema }).connect(),
    () => open !== undefined,
  );
  const db = new PrismaClient({ adapter }) as unknown as Db;

  function drop(broken: pg.Client) {
    if (client === broken) client = undefined;
    broken.connection.stream.destroy();
  }

  async function connect() {
    const fresh = new pg.Client({ ...config, pipeline: true });
    fresh.on("error", () => drop(fresh));
    await fresh.connect().catch(markLost);
    return fresh;
  }

  function run(on: pg.Client, { text, values }: Query) {
    const name = names.get(text) ?? `s${names.size}`;
    names.set(text, name);
    return on.query({ name, text, values }).catch(markLost);
  }

  async function transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const mine = (open = client ??= await connect());
    const replan = performance.now() - plannedAt > PLAN_MS;
    if (replan) plannedAt = performance.now();
    sendTogether(mine);
    const begun = mine.query(replan ? "BEGIN; DISCARD PLANS" : "BEGIN").catch(markLost);
    begun.catch(ignore);
    const ask = async (query: Query) => (await Promise.all([run(mine, query), begun]))[0];
    let failure: unknown;
    function send(query: Query | undefined) {
      // Not waited for. If it fails, so does all that follows it, but without saying why.
      if (query) run(mine, query).catch((error: unknown) => (failure ??= error));
    }
    const store: Transaction["store"] = (changes) => send(storeRows(changes));
    const transaction: Transaction = { ...sourceOver(db, ask), store, send, closing: [] };
    try {
      const result = await work(transaction);
      const last = storeRows(transaction.closing, transaction.announce);
      sendTogether(mine);
      const [, { command }] = await Promise.all([
        last && run(mine, last),
        mine.query("COMMIT").catch(markLost),
        begun,
      ]);
      // After an error that somebody caught, COMMIT rolls back and reports no failure.
      if (command !== "COMMIT") throw new Error("The transaction had failed before its commit.");
      // Not sooner: a server that stays read-only can still serve reads.
      if (wasReadOnly) onNewPrimary();
      wasReadOnly = false;
      return result;
    } catch (thrown) {
      await mine.query("ROLLBACK").catch(() => drop(mine));
      const error = failure ?? thrown;
      if (isReadOnly(error)) {
        drop(mine);
        wasReadOnly = true;
      }
      throw error;
    } finally {
      open = undefined;
    }
  }

  /** Whether this server process is the one that this node writes through. */
  const isMine = (processId: number) =>
    (client as { processID?: number } | undefined)?.processID === processId;

  return { transact, isMine, close: () => client?.end() };
}
