// The write of one batch. It judges everything again, since people go on working meanwhile.
import { may } from "../../access/may.ts";
import { loadPrincipals } from "../../accounts/principals.ts";
import type { Received } from "../../content/content.ts";
import { createDocuments } from "../../documents/creating.ts";
import { changeFolder, loadFolder, loadFolders } from "../../documents/folder-rows.ts";
import { fileOf, loadDocument } from "../../documents/rows.ts";
import { save } from "../../documents/saving.ts";
import { createFolder } from "../../folders/lifecycle.ts";
import type { Write } from "../../journal/write.ts";
import { Refused, unlessRefused } from "../../refusal.ts";
import { importedRows, keyOf, originalOf, recall, type Imported } from "./record.ts";
import { isLive, tellOfName, whyKept, type Job, type Task } from "./tasks.ts";

export type Loaded = Task & { content?: Received };

/** One write's work. What it tells and counts waits for the commit. */
class Storing {
  readonly rows: Imported[] = [];

  constructor(
    private readonly job: Job,
    private readonly write: Write,
  ) {}

  keyFor = ({ place, entry }: Task) => keyOf(place.id ?? null, this.job.owner.userId, entry.bytes);

  #tell(...notice: Parameters<Job["tell"]>) {
    this.write.afterCommit.push(() => this.job.tell(...notice));
  }

  count(what: "folders" | "added" | "updated" | "unchanged", bytes = 0) {
    const { tally } = this.job;
    this.write.afterCommit.push(() => (tally[what]++, (tally.bytes += bytes)));
  }

  #made(task: Loaded, { id, name }: { id: string; name: string }) {
    const { entry, stamp, content } = task;
    this.rows.push({
      key: this.keyFor(task),
      drive: this.job.drive,
      itemId: id,
      stamp,
      sha256: content?.sha256 ?? null,
      version: 1,
      ...originalOf(entry, name),
    });
    this.write.afterCommit.push(() => tellOfName(this.job, task, name));
    this.count(content ? "added" : "folders", content?.size);
  }

  async folder(task: Task & { kind: "folder" }) {
    const { entry, place, at: createdAt } = task;
    const asked = { name: entry.name, parentId: place.id, access: place.access, createdAt };
    try {
      const folder = await createFolder(this.write, this.job.owner, { ...asked, keepBoth: true });
      task.made.id = folder.id;
      this.#made(task, folder);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#tell(task.path, `is left out with all in it. ${error.message}`, "failed");
    }
  }

  async add(tasks: Loaded[]) {
    const { core, owner } = this.job;
    const folderOf = await loadFolders(
      this.write.source,
      tasks.map(({ place }) => place.id),
    );
    const allowed = tasks.filter(({ place: { id }, path }) => {
      if (id === null || may(owner.principals, folderOf(id)).edit) return true;
      this.#tell(path, `${owner.userId} may not add to its folder in Doorplate`, "failed");
      return false;
    });
    if (allowed.length === 0) return;
    const asked = allowed.map(({ entry, place, content, at }) => ({
      name: entry.name,
      folderId: place.id ?? undefined,
      access: place.access,
      keepBoth: true,
      content: content as Received,
      at,
    }));
    const created = await createDocuments(this.write, core.locks, owner, asked);
    created.forEach((document, i) => this.#made(allowed[i] as Loaded, document));
  }

  async update({ row, path, stamp, at, content }: Task & { row: Imported; content: Received }) {
    const { job, write } = this;
    const { itemId: id } = row;
    const holder = await job.core.locks.apply(write, fileOf(id), (file) => file.lock);
    const reason = whyKept(job, row, await loadDocument(write.source, id), holder);
    if (reason) {
      this.#tell(path, reason, "skipped");
      return;
    }
    const terms = { id, content, baseVersion: row.version, at };
    const { version } = unlessRefused(await save(job.core, write, job.owner, terms));
    this.rows.push({ ...row, stamp, sha256: content.sha256, version });
    this.count("updated", content.size);
  }

  async note({ row, stamp, at }: Task & { row: Imported }) {
    this.rows.push({ ...row, stamp });
    const ownFolder = row.sha256 === null && row.version === 1;
    if (ownFolder && (await loadFolder(this.write.source, row.itemId))) {
      await changeFolder(this.write, row.itemId, { createdAt: at });
    }
  }
}

export async function storeBatch(job: Job, write: Write, tasks: Loaded[]) {
  const { owner, drive } = job;
  if (owner.checkedAt !== write.accountsRevision) {
    owner.principals = (await loadPrincipals(write.db, [owner.userId]))(owner.userId);
    if (owner.principals.size === 0) throw new Error(`${owner.userId} has been disabled.`);
    owner.checkedAt = write.accountsRevision;
  }
  const storing = new Storing(job, write);
  // Another run of the same import may have come first.
  const placed = () => tasks.filter(({ place }) => place.id !== undefined);
  const recallPlaced = () => recall(write.source, placed().map(storing.keyFor));
  let rowsOf = await recallPlaced();
  await loadFolders(
    write.source,
    placed().map(({ place }) => place.id),
  );

  const added = [];
  for (const task of tasks) {
    // Its folder was refused, and is listed.
    if (task.place.id === undefined) continue;
    const row = rowsOf(storing.keyFor(task)).find((one) => one.drive === drive);
    const content = task.content as Received;
    if (task.kind === "folder") {
      const there = row && (await loadFolder(write.source, row.itemId));
      if (isLive(there)) {
        task.made.id = there.id;
        rowsOf = await recallPlaced();
      } else await storing.folder(task);
    } else if (task.kind === "note") {
      if (!row || row.version === task.row.version) await storing.note(task);
    } else if (row?.sha256 === content.sha256) storing.count("unchanged");
    else if (task.kind === "add") added.push(task);
    else await storing.update({ ...task, content });
  }
  await storing.add(added);
  write.source.store(importedRows.changes([], storing.rows));
}
