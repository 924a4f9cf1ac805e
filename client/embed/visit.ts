import type { EditorState } from "../editor-state.ts";
import { Editor } from "../editor.ts";
import { isTemporary } from "../errors.ts";
import { randomId } from "../random-id.ts";
import { Listeners } from "../listeners.ts";
import { TabMemory } from "../tab-memory.ts";
import { readTyped, type Typed } from "./container.ts";
import { type HostLink, joinLink } from "./host-link.ts";
import { Shared } from "./shared.ts";

/** How long a host may take, once a post's reply has begun, to show its next page. */
const POST_GRACE_MS = 60_000;
/** A navigation that starts this soon after a form was read is that form's post. */
const POST_FOLLOWS_MS = 1000;

/** This page's dealings with one file. It outlives a banner that the page replaces with another. */
export class Visit {
  readonly link: HostLink;
  readonly editor: Editor;
  /** Typing that could not be saved, for this person's next pages to show. */
  readonly unsaved: TabMemory<Typed[]>;
  /** The fields typed into since the last save. */
  readonly touched = new Set<HTMLElement>();
  requestId = randomId();
  /** The last action's failure. */
  error: unknown;
  readonly #listeners = new Listeners();
  /** The version that a hand-over's save must get past. */
  readonly #handOverFrom: TabMemory<number>;
  readonly #cleanUps: (() => void)[];
  #versioned = false;
  #viewing = true;
  #opened = false;
  #formReadAt = -Infinity;
  #posting = false;
  #saving = false;
  /** Whether `unsaved` is a copy of what is in this very page. */
  #copied = false;

  constructor(fileId: string, ticketUrl: string) {
    const { value: link, leave } = joinLink(ticketUrl);
    const key = (what: string) => () => `doorplate ${what} ${link.person?.userId ?? ""} ${fileId}`;
    this.link = link;
    this.unsaved = new TabMemory(key("unsaved"));
    this.#handOverFrom = new TabMemory(key("hand-over"));
    this.editor = new Editor(link.connection, {
      fileId,
      get userId() {
        return link.person?.userId ?? "";
      },
      graceMs: () => (this.#posting ? POST_GRACE_MS : undefined),
    });
    const listening = new AbortController();
    const noticePost = () => {
      this.#posting = performance.now() - this.#formReadAt < POST_FOLLOWS_MS;
    };
    addEventListener("beforeunload", noticePost, listening);
    // Going back to a page that posted shows it as it was before its save.
    addEventListener("pageshow", () => (this.#posting = this.#saving = false), listening);
    this.#cleanUps = [
      this.editor.subscribe(() => this.#react()),
      this.editor.attach(),
      link.onTicket.add(() => this.#listeners.tell()),
      () => listening.abort(),
      leave,
    ];
  }

  get mayEdit(): boolean {
    return !this.#viewing && this.link.person?.role !== "viewer";
  }

  /** The editor's state, but for a newer version that is this page's own save on its way back. */
  get state(): EditorState {
    const { state } = this.editor;
    const ownSave = this.#saving && state.phase === "editing";
    return ownSave ? { ...state, outdated: false, writable: true } : state;
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Takes the banner's attributes. A higher version than before means that the page has saved. */
  configure(version: number | undefined, viewing: boolean): void {
    const { baseVersion } = this.editor.state;
    if (viewing !== this.#viewing) this.#opened = false;
    if (viewing && !this.#viewing) this.act(this.editor.stop);
    this.#viewing = viewing;
    this.#versioned = version !== undefined;
    if (version === undefined || version === baseVersion) this.#react();
    else this.#rebase(version);
  }

  /** The form was read, to be posted or sent by script. */
  sent(): void {
    this.#formReadAt = performance.now();
    this.#saving = this.editor.state.writable || this.#saving;
  }

  typed(field: HTMLElement): void {
    this.touched.add(field);
    // Whatever save was under way has been overtaken, and so has any hand-over that waited on it.
    this.#posting = false;
    this.#handOverFrom.write(undefined);
    // Different content is a different request, whatever became of the last.
    this.requestId = randomId();
  }

  /** Lets go once the coming save is seen to have worked, on this page or on the next. */
  handOverAfterSave(): void {
    this.#handOverFrom.write(this.editor.state.baseVersion);
  }

  act(action: () => Promise<unknown>): void {
    this.error = undefined;
    action().catch((error: unknown) => {
      this.error = error;
      this.#listeners.tell();
    });
  }

  close(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  #rebase(version: number): void {
    if (this.editor.state.baseVersion !== undefined) {
      this.touched.clear();
      this.requestId = randomId();
    }
    this.#saving = false;
    this.editor.setBaseVersion(version);
  }

  #react(): void {
    const { phase, file, baseVersion, outdated } = this.editor.state;
    // With no version from the host, the page is as new as the file was when it came, or its saves.
    if (
      file &&
      !this.#versioned &&
      (baseVersion === undefined || (outdated && phase === "editing"))
    ) {
      this.#rebase(file.version);
      return;
    }
    if (phase === "reading" || phase === "editing") this.#proceed();
    this.#copyTyped();
    this.#listeners.tell();
  }

  #copyTyped(): void {
    const atRisk = this.touched.size > 0 && !this.state.writable && !this.#posting;
    if (atRisk || this.#copied) this.unsaved.write(atRisk ? readTyped(this.touched) : undefined);
    this.#copied = atRisk;
  }

  #proceed(): void {
    const { phase, file, baseVersion = 0, outdated, holder, online } = this.editor.state;
    const from = this.#handOverFrom.read();
    const handOver = from !== undefined && Math.max(baseVersion, file?.version ?? 0) > from;
    if (!this.#opened) {
      if (!online) return;
      // If the save failed, this page shows why, and its person keeps the file to put that right.
      this.#handOverFrom.write(undefined);
    }
    if (handOver) {
      // While a post is under way the next page has to know too, or it would take the file again.
      if (!this.#posting) this.#handOverFrom.write(undefined);
      this.#opened = true;
      this.touched.clear();
      const underCheckOut = file?.lock?.kind === "checkout" && phase === "editing";
      if (phase === "editing") this.act(underCheckOut ? this.editor.endCheckOut : this.editor.stop);
    } else if (!this.#opened) {
      this.#opened = true;
      if (!this.mayEdit && phase === "editing") this.act(this.editor.stop);
      const available = holder !== "other" && holder !== "elsewhere";
      if (this.mayEdit && available && !outdated) this.act(() => this.#open());
    }
  }

  async #open(): Promise<void> {
    try {
      await this.editor.edit();
    } catch (error) {
      if (!isTemporary(error) || this.editor.state.online) throw error;
      this.#opened = false;
    }
  }
}

const visits = new Shared<Visit>();

export const joinVisit = (fileId: string, ticketUrl: string) =>
  visits.join(JSON.stringify([fileId, ticketUrl]), () => new Visit(fileId, ticketUrl));
