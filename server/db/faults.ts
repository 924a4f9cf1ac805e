/** Prisma's codes for a broken constraint, a missing row or too many parameters: our own mistakes. */
const OUR_MISTAKES = new Set(["P2002", "P2003", "P2025", "P2029"]);

const FAULT_NAMES =
  /^(PrismaClient(Known|Unknown)Request|PrismaClientInitialization|DriverAdapter|Sqlite)Error$/;

/** The pg driver reports these as plain errors, and Prisma passes them on unwrapped. */
const LOST_CONNECTION =
  /Connection terminated|connection error|not queryable|read timeout|timeout exceeded|timeout expired|\bE(CONN|PIPE|HOST|NET)/i;

/** What each driver says to work that outlives a stopping node, such as a socket's handshake. */
const CLOSED = /pool after calling end|connection is not open/;

/** Whether the database failed us, so that the same command may well work later. */
export function isDatabaseFault(error: unknown): error is Error {
  if (!(error instanceof Error)) return false;
  if ("code" in error && OUR_MISTAKES.has(String(error.code))) return false;
  // What the pg driver heard from the server, where no Prisma was in between.
  if ("severity" in error) return true;
  if (CLOSED.test(error.message)) return true;
  return FAULT_NAMES.test(error.name) || LOST_CONNECTION.test(error.message);
}

export const isDiskFull = (error: Error) =>
  /disk is full|SQLITE_FULL|No space left|53100/i.test(error.message + JSON.stringify(error.cause));
