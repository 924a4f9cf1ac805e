// The thread on which SQLite's reads run. JavaScript, because no loader of TypeScript reaches a worker.
import { parentPort } from "node:worker_threads";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";

/** @typedef {import("./reader-threads.ts").Question} Question */
/** @typedef {import("better-sqlite3").Database} Driver */

/** @type {Map<string, ReturnType<PrismaBetterSqlite3["connect"]>>} */
const connections = new Map();

/** @param {Question} question */
async function answer({ file, prisma, plain }) {
  let connection = connections.get(file);
  if (!prisma && !plain) {
    connections.delete(file);
    return (await connection)?.dispose();
  }
  connection ??= new PrismaBetterSqlite3({ url: file, readonly: true }).connect();
  connections.set(file, connection);
  const adapter = await connection.catch((/** @type {unknown} */ error) => {
    connections.delete(file);
    throw error;
  });
  if (prisma) return adapter.queryRaw(prisma);
  const { client } = /** @type {{ client: Driver }} */ (/** @type {unknown} */ (adapter));
  return plain && client.prepare(plain.sql).all(plain.values);
}

parentPort?.on("message", (/** @type {Question & { id: number }} */ { id, ...question }) => {
  answer(question).then(
    (result) => parentPort?.postMessage({ id, result }),
    // A cloned error loses its name and code, by which faults are known.
    (/** @type {NodeJS.ErrnoException} */ { name, message, code, cause }) =>
      parentPort?.postMessage({ id, error: { name, message, code, cause } }),
  );
});
