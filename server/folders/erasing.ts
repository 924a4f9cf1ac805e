import type { Someone } from "../../client/protocol/index.ts";
import { eraseFolder } from "../documents/folder-rows.ts";
import { eraseWithVersions } from "../documents/lifecycle.ts";
import type { Journal } from "../journal/journal.ts";
import type { Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";

/** Documents and folders. Few enough that other writes are not kept waiting. */
const SLICE = 10;

const CONDEMNED = { deletedAt: { not: null }, erasedBy: { not: null } };

/** Erases some of what is in folders that were purged. Says whether there may be more. */
export async function eraseSome(journal: Journal, locks: Locks) {
  const root = await journal.database.read.folder.findFirst({ where: CONDEMNED });
  if (!root) return false;
  const who = JSON.parse(String(root.erasedBy)) as Someone;

  /** Gives what is left of the budget, which is above zero only if the folder is gone. */
  async function erase(write: Write, id: string, budget: number): Promise<number> {
    const { db } = write;
    const select = { id: true, name: true };
    for (const child of await db.folder.findMany({
      where: { parentId: id },
      select,
      take: budget,
      orderBy: { sortName: "asc" },
    })) {
      if (budget > 0) budget = await erase(write, child.id, budget);
    }
    if (budget === 0) return 0;
    const inside = await db.document.findMany({
      where: { folderId: id },
      select,
      take: budget,
      orderBy: { revision: "asc" },
    });
    for (const document of inside) await eraseWithVersions(write, locks, who, document);
    if (inside.length === budget) return 0;
    await eraseFolder(write, id);
    return budget - inside.length - 1;
  }

  await journal.write(async (write) => {
    // Another node may have finished it.
    if (await write.db.folder.count({ where: { id: root.id, ...CONDEMNED } })) {
      await erase(write, root.id, SLICE);
    }
  });
  return true;
}
