import { randomId } from "../random-id.ts";
import { TabMemory } from "../tab-memory.ts";
import { fieldsShowing, readTyped, type Typed } from "./container.ts";

/** How things stood as a form was read to be saved. Whether it was saved is for a later page to find. */
export interface Sending {
  baseVersion: number;
  fence: number;
  revision: number;
}

/** One page's copy of what was typed into it. */
interface KeptTyping {
  id: string;
  fields: Typed[];
  sending?: Sending;
}

/**
 * One person's typing in one file that is not known to be saved. Each page keeps a copy of its own in
 * the tab, and none replaces another's. A copy ends when it is saved or discarded, and in no other way.
 */
export class Unsaved {
  readonly #memory: TabMemory<KeptTyping[] | Typed[]>;
  /** This page's fields that were typed into since the last save. */
  readonly #touched = new Set<HTMLElement>();
  /** As last read. The host may since have put a newer version into the same fields. */
  #fields: Typed[] = [];
  #id = randomId();
  #kept = false;
  #sending: Sending | undefined;
  /** Whether typing went on after the form was last read, so that its save lacks something. */
  #overtaken = false;

  constructor(key: () => string) {
    this.#memory = new TabMemory(key);
  }

  /** Whether this page's own fields hold any. */
  get onScreen(): boolean {
    return this.#touched.size > 0;
  }

  /** What earlier pages left, but for saves whose outcome is still open. */
  get listed(): Typed[] {
    const fields = this.#others().flatMap((copy) => (copy.sending ? [] : copy.fields));
    return [...new Map(fields.map((field) => [JSON.stringify(field), field])).values()];
  }

  get undecided(): KeptTyping[] {
    return this.#others().filter((copy) => copy.sending);
  }

  typed(...fields: HTMLElement[]): void {
    for (const field of fields) this.#touched.add(field);
    this.#overtaken ||= this.#sending !== undefined;
    this.#sending = undefined;
    this.read();
  }

  sent(sending: Sending): void {
    this.#sending = sending;
    this.#overtaken = false;
    this.read();
  }

  /** For when the fields are known to hold the person's own text. */
  read(): void {
    this.#fields = readTyped(this.#touched);
    if (this.#kept) this.keep();
  }

  /** Copies this page's typing, now and as it changes. False if the tab cannot store it. */
  keep(): boolean {
    if (!this.onScreen || this.#fields.length === 0) return true;
    this.#kept = true;
    const own = { id: this.#id, fields: this.#fields, sending: this.#sending };
    return this.#store([...this.#others(), own]);
  }

  /** The page is done with its typing, which from here on counts as an earlier page's. */
  setAside(): void {
    this.keep();
    this.#startAfresh();
  }

  /** The holder's page shows a newer version, which is its own save unless something says otherwise. */
  saved(container: HTMLElement | null): void {
    if (this.#overtaken) {
      this.#overtaken = false;
    } else if (this.#sending || [...this.#touched].every((field) => container?.contains(field))) {
      this.#store(this.#others());
      this.#startAfresh();
    } else this.setAside();
  }

  decide(id: string, saved: boolean): void {
    const copies = this.#all().filter((copy) => !saved || copy.id !== id);
    this.#store(copies.map((copy) => (copy.id === id ? { id, fields: copy.fields } : copy)));
  }

  /** A copy that the form shows in full, as after a refused save, becomes this page's own typing. */
  adopt(container: HTMLElement): void {
    for (const { id, fields, sending } of this.#others()) {
      const showing = sending ? undefined : fieldsShowing(container, fields);
      if (!showing) continue;
      this.typed(...showing);
      if (this.keep()) this.#store(this.#all().filter((copy) => copy.id !== id));
    }
  }

  discard(): void {
    this.#store(this.#all().filter((copy) => copy.id === this.#id || copy.sending));
  }

  #startAfresh(): void {
    this.#touched.clear();
    this.#id = randomId();
    this.#kept = this.#overtaken = false;
    this.#sending = undefined;
  }

  #all(): KeptTyping[] {
    const stored = this.#memory.read() ?? [];
    // A tab that has been open since release 0.1.0 has one bare list of fields.
    return Array.isArray(stored[0])
      ? [{ id: "", fields: stored as Typed[] }]
      : (stored as KeptTyping[]);
  }

  #others(): KeptTyping[] {
    return this.#all().filter((copy) => copy.id !== this.#id);
  }

  #store(copies: KeptTyping[]): boolean {
    return this.#memory.write(copies.length > 0 ? copies : undefined);
  }
}
