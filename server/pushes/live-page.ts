import type { Pushes } from "../../client/protocol/index.ts";
import { belongs } from "../documents/catalog.ts";
import { showTo, type Described } from "../documents/describe.ts";
import type { Reader } from "../documents/permission.ts";
import type { Wanted } from "../documents/reach.ts";

export type PageChange = Omit<Pushes["list.changed"], "list">;

/** What one socket has been shown of a list. Each change to it gives the push that tells of it. */
export class LivePage {
  /** The revision of each row. */
  #rows = new Map<string, number>();
  /** The list goes on below this revision. All of it above is on the page. */
  #cursor: string | null = null;

  constructor(readonly wanted: Wanted) {}

  /** The rows to read, if some have left and more follow. */
  get gap(): Wanted | undefined {
    const take = this.wanted.take - this.#rows.size;
    if (take <= 0 || this.#cursor === null) return undefined;
    return { ...this.wanted, below: Number(this.#cursor), take };
  }

  /** Takes the whole page as it has been read, or with `adding` the rows of its gap. */
  fill(who: Reader, page: { rows: Described[]; cursor: string | null }, adding: boolean) {
    const gone = adding ? [] : [...this.#rows.keys()];
    this.#cursor = page.cursor;
    return this.#change(who, gone, page.rows);
  }

  /** Takes documents that have changed: undefined for one that is erased. Most change nothing here. */
  update(who: Reader, changed: Iterable<[string, Described | undefined]>) {
    const gone: string[] = [];
    const put: Described[] = [];
    for (const [id, row] of changed) {
      if (row && this.#spans(row.stored.revision) && belongs(row, who, this.wanted)) put.push(row);
      else if (this.#rows.has(id)) gone.push(id);
    }
    return gone.length + put.length > 0 ? this.#change(who, gone, put) : undefined;
  }

  #spans(revision: number) {
    return revision < this.wanted.below && revision >= Number(this.#cursor);
  }

  #change({ principals }: Reader, gone: string[], put: Described[]): PageChange {
    const shown = [...this.#rows.keys()];
    for (const id of gone) this.#rows.delete(id);
    for (const { stored } of put) this.#rows.set(stored.id, stored.revision);
    const order = [...this.#rows].sort((a, b) => b[1] - a[1]);
    if (order.splice(this.wanted.take).length > 0) this.#cursor = String(order.at(-1)?.[1]);
    this.#rows = new Map(order);

    const fresh = new Map(put.map((row) => [row.stored.id, row]));
    return {
      drop: shown.filter((id) => !this.#rows.has(id)),
      put: order.flatMap(([id], at) => {
        const row = fresh.get(id);
        return row ? [{ at, document: showTo(principals, row) }] : [];
      }),
      cursor: this.#cursor,
    };
  }
}
