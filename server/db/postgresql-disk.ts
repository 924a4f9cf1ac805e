import type { Disk } from "./disk.ts";

/** 4 MiB to give up when the disk is full: a VACUUM needs a few pages before it frees any. */
const MAKE_RESERVE = `CREATE UNLOGGED TABLE IF NOT EXISTS "Reserve" AS
  SELECT repeat('x', 1000) FROM generate_series(1, 3584)`;

/** `run` takes a statement on a connection of its own, outside any transaction. */
export function postgresqlDisk(run: (statement: string) => Promise<unknown>): Disk {
  let reserved: Promise<unknown> | undefined;
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | undefined;
  async function vacuum() {
    next = undefined;
    await run('DROP TABLE IF EXISTS "Reserve"');
    reserved = undefined;
    await run('VACUUM "Chunk"');
  }
  return {
    room: () => Infinity,
    // It fails if there is no room, or another node makes it first. The upload may still fit.
    setAside: () => (reserved ??= run(MAKE_RESERVE).catch(() => (reserved = undefined))),
    // One that is under way may have passed the caller's rows, so all who ask share the next.
    reclaim: () => (running = next ??= running.then(vacuum, vacuum)),
  };
}
