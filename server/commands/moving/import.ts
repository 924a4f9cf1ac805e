import { realpathSync, statSync } from "node:fs";
import { policy } from "../../../client/protocol/accounts.ts";
import { accessChanges } from "../../../client/protocol/changes.ts";
import { access as accessSchema } from "../../../client/protocol/documents.ts";
import { accountName } from "../../../client/protocol/fields.ts";
import { folderCommands } from "../../../client/protocol/folders.ts";
import type { Access } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { may } from "../../access/may.ts";
import { operator, type PersonCaller } from "../../accounts/callers.ts";
import { findPerson } from "../../accounts/people.ts";
import { ADMINS, loadPrincipals } from "../../accounts/principals.ts";
import type { Core } from "../../core/core.ts";
import {
  accessOf,
  ancestorsOf,
  loadFolder,
  type StoredFolder,
} from "../../documents/folder-rows.ts";
import { pathOf } from "../../documents/places.ts";
import { checkAccess, defaultAccess } from "../../documents/sharing.ts";
import { parse } from "../../refusal.ts";
import { Batches } from "./batches.ts";
import { dateOf, stampOf } from "./disk.ts";
import { entriesIn } from "./entries.ts";
import { folderNamed, namesInPath } from "./paths.ts";
import { keyOf, recall, shortDigest } from "./record.ts";
import { isLive, type Job, type Place, type Tally } from "./tasks.ts";
import { Walk } from "./walking.ts";

export interface ImportTerms {
  owner: string;
  into?: string;
  /** One of Policy's choices for a new file, or the protocol's Access as JSON. */
  access?: string;
  dryRun?: boolean;
  /** Hears of all that is left out or renamed. */
  list: (line: string) => void;
  /** Is given the counts once. They go on rising. */
  watch?: (tally: Tally) => void;
}

const NOBODY_ELSE: Access = { read: [], edit: [] };

function readAccess(text: string): Access {
  const choices = policy.shape.defaultAccess;
  const choice = choices.safeParse(text).data;
  if (choice) return defaultAccess({ defaultAccess: choice });
  try {
    return accessSchema.parse({
      ...NOBODY_ELSE,
      ...accessSchema.partial().strict().parse(JSON.parse(text)),
    });
  } catch {
    const example = '{"read":"everyone","edit":["group:Legal"]}';
    throw new Error(`--access takes ${choices.options.join(", ")}, or JSON such as ${example}.`);
  }
}

async function ownerNamed({ journal }: Core, username: string): Promise<PersonCaller> {
  const { db, accountsRevision: checkedAt } = await journal.view();
  const { userId, userName, admin, disabled } = await findPerson(db, parse(accountName, username));
  if (disabled) throw new Error(`${userId} is disabled: enable them first.`);
  const principals = (await loadPrincipals(db, [userId]))(userId);
  return { ...operator(), userId, userName, admin, principals, checkedAt };
}

/** The last folder of a path that is there, and the names that are not. */
async function resolve({ core, owner, drive }: Job, names: string[]) {
  const source = core.journal.database.committed;
  const byName = new Set([...owner.principals].filter((one) => one !== ADMINS));
  /** One that an earlier run made may have been renamed or moved since. */
  async function madeBefore(parent: StoredFolder | undefined, name: string) {
    const key = keyOf(parent?.id ?? null, owner.userId, Buffer.from(name));
    const row = (await recall(source, [key]))(key).find((one) => one.drive === drive);
    const folder = row && (await loadFolder(source, row.itemId));
    return isLive(folder) ? folder : undefined;
  }
  let folder: StoredFolder | undefined;
  for (const [at, name] of names.entries()) {
    const next =
      (await folderNamed(source, folder, name, byName)) ?? (await madeBefore(folder, name));
    if (!next) return { folder, missing: names.slice(at) };
    folder = next;
  }
  return { folder, missing: [] };
}

/** The place where an import begins to make things, with the access that they get there. */
function startAt({ owner }: Job, folder: StoredFolder | undefined, access?: Access): Place {
  if (!folder) return { id: null, depth: 0, access: access ?? NOBODY_ELSE };
  const inherited = accessOf(folder);
  const own =
    access && accessChanges(inherited, { manage: inherited.manage, ...access }).length > 0;
  const right = own ? "manage" : "edit";
  if (!may(owner.principals, folder)[right]) {
    throw new Error(`${owner.userId} may not ${right} ${pathOf(folder)}.`);
  }
  return { id: folder.id, depth: ancestorsOf(folder).length + 1, access: own ? access : undefined };
}

/** Brings in what is new or changed in a folder on the disk. It may be killed, and run again. */
export async function importFolder(core: Core, dir: string, terms: ImportTerms) {
  const { journal, contents, settings } = core;
  const root = realpathSync(dir, "buffer");
  const stats = statSync(root);
  if (!stats.isDirectory()) throw new Error("It is not a folder.");
  const entries = entriesIn(root);
  const ownFolders = [settings.dataDir, (await contents.location())?.folder].flatMap(
    (folder) => (folder && statSync(folder, { throwIfNoEntry: false })) || [],
  );
  if (ownFolders.some(({ dev, ino }) => dev === stats.dev && ino === stats.ino)) {
    throw new Error("It holds Doorplate's own data.");
  }

  const tally = { folders: 0, added: 0, updated: 0, unchanged: 0, skipped: 0, failed: 0, bytes: 0 };
  const job: Job = {
    core,
    owner: await ownerNamed(core, terms.owner),
    drive: shortDigest(root),
    dryRun: Boolean(terms.dryRun),
    tally,
    tell(path, words, outcome) {
      if (outcome) tally[outcome]++;
      const label = { skipped: "Skipped", failed: "Not imported", renamed: "Renamed" };
      terms.list(`${label[outcome ?? "renamed"]}: ${path}: ${words.replace(/\.?$/, ".")}`);
    },
  };
  const { read } = journal.database;
  const access =
    terms.access === undefined ? undefined : await checkAccess(read, readAccess(terms.access));
  const { folder, missing } = await resolve(job, namesInPath(terms.into));
  let place = startAt(job, folder, access);
  for (const name of missing) parse(folderCommands["folders.create"].body, { name });
  if (place.depth + missing.length > limits.folderDepth) {
    throw new Error(`Folders go at most ${limits.folderDepth} deep.`);
  }

  terms.watch?.(tally);
  journal.leaveGaps();
  const batches = new Batches(job);
  const walk = new Walk(job, batches, ownFolders);
  for (const name of missing) {
    const entry = { name: name.normalize(), bytes: Buffer.from(name), twin: false };
    const made = { depth: place.depth + 1, fresh: true };
    await walk.make({ entry, path: name, place, stamp: stampOf(stats), at: dateOf(stats) }, made);
    place = made;
  }
  await walk.contents(root, "", place, entries);
  await batches.flush();
  return tally;
}
