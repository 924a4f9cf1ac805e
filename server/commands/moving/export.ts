import * as fs from "node:fs";
import { operator } from "../../accounts/callers.ts";
import { checked, problemIn } from "../../content/checking.ts";
import { contentRows, type ContentRow } from "../../content/rows.ts";
import type { Core } from "../../core/core.ts";
import { sql } from "../../db/database.ts";
import { select } from "../../db/select.ts";
import { accessOf, type StoredFolder } from "../../documents/folder-rows.ts";
import { fillNameKeys } from "../../documents/name-keys.ts";
import { extensionOf } from "../../documents/names.ts";
import type { StoredDocument } from "../../documents/rows.ts";
import { currentVersions, versionRows, type VersionRow } from "../../documents/versions.ts";
import { childrenOf } from "../../folders/children.ts";
import { diskNamer, isDocument, taggedName, type Item } from "../../folders/disk-names.ts";
import { iso } from "../../time.ts";
import { pathIn, within } from "./disk.ts";
import { folderNamed, namesInPath } from "./paths.ts";
import { originalsOf } from "./record.ts";
import { createIn, emptyFolderAt, makeFile, makeFolder, setDate, writeAll } from "./target.ts";

export interface ExportTerms {
  from?: string;
  /** Adds every version and a manifest, in `EXTRAS`. */
  versions?: boolean;
  /** Hears of each version that is damaged. */
  list: (line: string) => void;
  /** Is given the counts once. They go on rising. */
  watch?: (tally: Export["tally"]) => void;
}

const EXTRAS = ".doorplate";
const { principals } = operator();

class Export {
  readonly tally = { folders: 0, files: 0, bytes: 0, damaged: 0 };
  readonly #source;

  constructor(
    private readonly core: Core,
    private readonly list: ExportTerms["list"],
    private readonly extras?: { versions: Buffer; manifest: number },
  ) {
    this.#source = core.journal.database.committed;
  }

  /** `above` is empty, or ends in a slash. */
  async contents(target: Buffer, above: string, folderId: string | undefined) {
    const source = this.#source;
    const named = diskNamer(this.core.journal, operator());
    for await (const items of childrenOf(source, principals, folderId)) {
      const originalOf = await originalsOf(source, items);
      const current = await currentVersions(source, items.filter(isDocument));
      const contentOf = await this.#contentsOf([...current.values()]);
      for (const { item, name: derived } of await named(items)) {
        const names = { original: originalOf(item), derived, item };
        const stored = current.get(item.id);
        if (!isDocument(item)) {
          const { path, name } = createIn(target, names, makeFolder);
          await this.#describe(item, above + name);
          await within(path, (inside) => this.contents(inside, `${above}${name}/`, item.id));
          setDate(path, item.createdAt);
          this.tally.folders++;
        } else if (stored) {
          const { path, name, made } = createIn(target, names, makeFile);
          if (await this.#fill(made, path, above + name, stored, contentOf(stored)))
            this.tally.files++;
          await this.#describe(item, above + name);
        }
      }
    }
  }

  async #contentsOf(versions: VersionRow[]) {
    const rows = new Map<string, ContentRow>();
    const ids = versions.map(({ contentId: id }) => ({ id }));
    await this.#source.find([contentRows.lookUp(["id"], ids, (row) => rows.set(row.id, row))]);
    return ({ contentId }: VersionRow) => rows.get(contentId);
  }

  /** Says whether the file is whole. One that is not is taken away, so that it passes for nothing. */
  async #fill(file: number, path: Buffer, shown: string, version: VersionRow, row?: ContentRow) {
    let problem: string | undefined = "is missing";
    try {
      if (row) {
        const store = await this.core.contents.storeAt(row.place);
        problem = await writeAll(file, checked(row, store.get(row.id))).then(
          () => undefined,
          problemIn,
        );
      }
    } finally {
      fs.closeSync(file);
      if (problem) fs.rmSync(path);
    }
    if (problem) {
      this.tally.damaged++;
      this.list(
        `Damaged: ${shown}: version ${version.version} of ${version.documentId} ${problem}.`,
      );
      return false;
    }
    setDate(path, version.at);
    this.tally.bytes += version.size;
    return true;
  }

  async #allVersions(item: StoredDocument, parent: Buffer) {
    const which = sql`"documentId" = ${item.id} AND "version" <= ${item.version} ORDER BY "version"`;
    const versions = await select(this.#source, versionRows, which);
    const contentOf = await this.#contentsOf(versions);
    const folder = createIn(parent, { derived: taggedName(item), item }, makeFolder);
    const described = [];
    for (const stored of versions) {
      const { version, size, at, userId, userName, comment } = stored;
      const derived = `${version}${extensionOf(folder.name)}`;
      const { path, name, made } = createIn(folder.path, { derived, item }, makeFile);
      const shown = `${EXTRAS}/versions/${folder.name}/${name}`;
      const row = contentOf(stored);
      const whole = await this.#fill(made, path, shown, stored, row);
      const facts = { version, size, sha256: row?.sha256, at: iso(at), userId, userName, comment };
      described.push({ ...facts, path: whole ? shown : null });
    }
    return described;
  }

  async #describe(item: Item, path: string) {
    if (!this.extras) return;
    const { id, name, access } = item;
    const common = { id, name, path, access: accessOf(item), inherits: !access };
    const line = isDocument(item)
      ? {
          type: "document",
          ...common,
          ownerId: item.ownerId,
          steps: item.steps,
          step: item.step,
          versions: await this.#allVersions(item, this.extras.versions),
        }
      : { type: "folder", ...common };
    fs.writeFileSync(this.extras.manifest, `${JSON.stringify(line)}\n`);
  }
}

/** Made first, so that a document of the same name gives way. */
function extrasIn(root: Buffer) {
  const folder = pathIn(root, Buffer.from(EXTRAS));
  const versions = pathIn(folder, Buffer.from("versions"));
  [folder, versions].forEach(makeFolder);
  return { versions, manifest: makeFile(pathIn(folder, Buffer.from("manifest.jsonl"))) };
}

/** Writes out all that is not in the Bin. Servers may go on serving. */
export async function exportFolder(core: Core, dir: string, terms: ExportTerms) {
  const { journal, contents } = core;
  await contents.location();
  // Namesakes are found by these, which a server fills in after an upgrade.
  journal.leaveGaps();
  while (await fillNameKeys(journal));
  let from: StoredFolder | undefined;
  for (const name of namesInPath(terms.from)) {
    from = await folderNamed(journal.database.committed, from, name);
    if (!from) throw new Error(`There is no folder ${String(terms.from)}.`);
  }
  const root = emptyFolderAt(dir);
  const extras = terms.versions ? extrasIn(root) : undefined;
  try {
    const job = new Export(core, terms.list, extras);
    terms.watch?.(job.tally);
    await job.contents(root, "", from?.id);
    return job.tally;
  } finally {
    if (extras) fs.closeSync(extras.manifest);
  }
}
