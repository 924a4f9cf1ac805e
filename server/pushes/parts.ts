import type { Callers } from "../accounts/callers.ts";
import type { Journal } from "../journal/journal.ts";
import type { Locks } from "../locks/locks.ts";
import type { Log } from "../log.ts";
import type { Connections } from "./connections.ts";

/** What pushing needs of its node. */
export interface Parts {
  journal: Journal;
  locks: Locks;
  callers: Callers;
  connections: Connections;
  log: Log;
}
