const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/**
 * Every fixed bound in the product. Each has a row in docs/api.md, which a test holds to this.
 * Kept free of zod so that browsers can import it cheaply.
 */
export const limits = {
  commandBytes: 1024 * 1024,
  commandsPerFrame: 1000,
  fileIdBytes: 512,
  tokenMinLength: 16,
  tokenMaxLength: 256,
  nameLength: 200,
  accountNameLength: 64,
  documentNameLength: 255,
  noteLength: 1000,
  passwordMinLength: 8,
  passwordMaxLength: 256,
  programMinTtlMs: 100,
  ttlMs: 366 * DAY,
  waitMs: DAY,
  graceMs: 10 * MINUTE,
  ticketTtlMs: DAY,
  ticketBytes: 8192,
  fileIdsPerCall: 1000,
  pageSize: 1000,
  watchesPerSocket: 5000,
  waitersPerFile: 1000,
  entriesPerLock: 256,
  locksPerPerson: 900,
  requestsPerSecond: 2000,
  guessesPerNameAndAddress: 10,
  guessesPerName: 100,
  guessesPerAddress: 300,
  queuedCommands: 20_000,
  queuedWrites: 2000,
  openSignIns: 1000,
  openWaits: 50_000,
  namedPeople: 200,
  peoplePerImport: 5000,
  stepsPerDocument: 20,
  draftsPerPerson: 500,
  originsPerApp: 50,
  editLinksPerPerson: 200,
  xmlBytes: 16 * 1024,
  webhooks: 20,
  urlLength: 2000,
} as const;
