import { isRefusal, isTemporary } from "../../../client/errors.ts";
import { Listeners } from "../../../client/listeners.ts";
import type { Access } from "../../../client/protocol/index.ts";
import { isLitter } from "../../../client/protocol/litter.ts";
import { call } from "../../api/connection.ts";
import { checkSize } from "../../api/http.ts";
import { OutcomeUnknown } from "../../api/refusals.ts";
import { apiUrl } from "../../api/urls.ts";
import { write, writeFile } from "../../api/writes.ts";
import { type Answer, findNamesake, type Namesake } from "./namesakes.ts";
import type { Picked } from "./picked.ts";

export interface FolderJob {
  name: string;
  path: string;
  /** Absent from the destination itself. */
  parent?: FolderJob;
  /** Once it is known to exist. Null is the top. */
  id?: string | null;
  made?: boolean;
  error?: unknown;
}

export interface FileJob {
  file: File;
  path: string;
  folder: FolderJob;
  looked?: boolean;
  namesake?: Namesake;
  answer?: Answer;
  stored?: boolean;
  error?: unknown;
}

export const isAsked = (job: FileJob) => job.namesake !== undefined && !job.stored;
export const isOver = (job: FileJob) => job.stored === true || job.answer === "skip";
const isNameTaken = (error: unknown) => isRefusal(error) && error.refusal.cause === "name_taken";

/** Files and folders on their way into one folder. Sending again goes on with what is left. */
export class Upload {
  readonly changes = new Listeners();
  readonly destination: FolderJob;
  /** Each after its parent. */
  readonly folders = new Map<string, FolderJob>();
  readonly files: FileJob[] = [];
  readonly litter: string[] = [];
  readonly unreadable: string[] = [];
  /** The file that is on its way, and the share of it that has gone. */
  sending?: { job: FileJob; share: number };
  looking = false;

  readonly #person: { userId: string; maxBytes: number };
  readonly #added = new WeakSet<Picked>();
  #looked: Promise<unknown> = Promise.resolve();

  constructor(folderId: string | null, person: { userId: string; maxBytes: number }) {
    this.destination = { name: "", path: "", id: folderId };
    this.#person = person;
  }

  add(picked: Picked) {
    if (this.#added.has(picked)) return;
    this.#added.add(picked);
    for (const path of picked.folders) this.#folderAt(path);
    for (const { file, path } of picked.files) {
      const folder = this.#folderAt(path);
      const chosenAlone = picked.files.length === 1 && path.length === 0;
      if (isLitter(file.name) && !chosenAlone) this.litter.push(file.name);
      else this.files.push({ file, folder, path: [...path, file.name].join("/") });
    }
    this.unreadable.push(...picked.unreadable);
    // Sending looks again, and says what went wrong.
    this.#look().catch(() => undefined);
  }

  answer(jobs: FileJob[], answer: Answer) {
    for (const job of jobs) if (answer !== "version" || job.namesake?.base) job.answer = answer;
    this.changes.tell();
  }

  get unanswered() {
    return this.files.some((job) => isAsked(job) && !job.answer);
  }

  /** Gives whether all is done. `access` is for files that go to the top. */
  async send(access: Access, signal: AbortSignal) {
    // What is dropped from here on waits until they have seen it.
    const [folders, files] = [[...this.folders.values()], [...this.files]];
    const merging = () => folders.filter(({ id }) => id).length;
    await this.#looked;
    const told = merging();
    await this.#look();
    // What they have not been told of yet, they must see first.
    if (this.unanswered || merging() > told) return false;

    for (const folder of folders) {
      if (folder.id || folder.parent?.id === undefined) continue;
      await this.#attempt(folder, signal, () => this.#make(folder));
    }
    for (const job of files) {
      if (isOver(job) || !job.looked || job.folder.id === undefined) continue;
      if (!job.namesake || job.answer)
        await this.#attempt(job, signal, () => this.#store(job, access, signal));
    }
    await this.#look();
    return this.files.every(isOver) && [...this.folders.values()].every(({ id }) => id);
  }

  /** Names that differ only in letter case are one folder. */
  #folderAt(names: string[]): FolderJob {
    const name = names.at(-1);
    if (name === undefined) return this.destination;
    const path = names.join("/");
    const key = path.normalize().toLowerCase();
    const folder = this.folders.get(key) ?? {
      name,
      path,
      parent: this.#folderAt(names.slice(0, -1)),
    };
    this.folders.set(key, folder);
    return folder;
  }

  /** Finds what is there already, one look at a time. */
  #look() {
    const look = this.#looked.then(async () => {
      this.looking = true;
      this.changes.tell();
      try {
        for (const folder of this.folders.values()) await this.#findFolder(folder);
        for (const job of this.files) if (!job.looked) await this.#findFile(job);
      } finally {
        this.looking = false;
        this.changes.tell();
      }
    });
    this.#looked = look.catch(() => undefined);
    return look;
  }

  async #findFolder(folder: FolderJob) {
    const { name, parent } = folder;
    if (folder.id || parent?.id === undefined) return;
    const found = await call("folders.list", { parentId: parent.id, name }).catch(unlessInvalid);
    if (!found?.folders[0]) return;
    Object.assign(folder, { id: found.folders[0].id, error: undefined });
    for (const job of this.files) if (job.folder === folder) job.looked = false;
  }

  async #findFile(job: FileJob) {
    const { id } = job.folder;
    if (id !== undefined) {
      const found = await findNamesake(job.file, id, this.#person.userId).catch(unlessInvalid);
      // The name may be that of something that they cannot see.
      job.namesake = found ?? (isNameTaken(job.error) ? { facts: [], doubts: [] } : undefined);
      if (isNameTaken(job.error)) job.error = undefined;
      this.changes.tell();
    }
    job.looked = true;
  }

  /** One refusal does not stop the rest. An outage, a full disk or a doubt does. */
  async #attempt(job: FolderJob | FileJob, signal: AbortSignal, work: () => Promise<void>) {
    signal.throwIfAborted();
    job.error = undefined;
    try {
      await work();
    } catch (error) {
      if (signal.aborted || error instanceof OutcomeUnknown) throw error;
      this.sending = undefined;
      if (isTemporary(error)) throw error;
      job.error = error;
      // It is no longer as they were told, so they are asked again.
      if ("file" in job && (isNameTaken(error) || isRefusal(error, "stale_version", "locked"))) {
        Object.assign(job, { looked: false, answer: undefined });
      }
    } finally {
      this.changes.tell();
    }
  }

  async #make(folder: FolderJob) {
    const body = { name: folder.name.normalize(), parentId: folder.parent?.id };
    folder.id = (await write("folders.create", body)).id;
    folder.made = true;
  }

  async #store(job: FileJob, access: Access, signal: AbortSignal) {
    const { file, folder, answer, namesake } = job;
    checkSize(file, this.#person.maxBytes);
    const base = answer === "version" ? namesake?.base : undefined;
    const url = base
      ? apiUrl(`/documents/${encodeURIComponent(base.id)}/check-in`, { baseVersion: base.version })
      : apiUrl("/documents", {
          name: file.name.normalize(),
          keepBoth: answer === "both" || undefined,
          ...(folder.id ? { folderId: folder.id } : { access: JSON.stringify(access) }),
        });
    const onProgress = (share: number) => {
      this.sending = { job, share };
      this.changes.tell();
    };
    onProgress(0);
    await writeFile("POST", url, file, { signal, onProgress });
    this.sending = undefined;
    job.stored = true;
  }
}

/** A name that can be nobody's is refused when it is sent, beside its own row. */
function unlessInvalid(error: unknown) {
  if (!isRefusal(error, "invalid")) throw error;
  return undefined;
}
