import type { EditorState } from "../editor/state.ts";
import { Editor } from "../editor/editor.ts";
import { isTemporary } from "../errors.ts";
import { randomId } from "../random-id.ts";
import { Listeners } from "../listeners.ts";
import { TabMemory } from "../tab-memory.ts";
import { doubts } from "../connection/until-answered.ts";
import { filledFields } from "./container.ts";
import { type HostLink, joinLink } from "./host-link.ts";
import { pageIsRefusal, wasSaved } from "./save-outcome.ts";
import { Shared } from "./shared.ts";
import { type Sending, Unsaved } from "./unsaved.ts";

/** How long a host may take, once a post's reply has begun, to show its next page. */
const POST_GRACE_MS = 60_000;
/** A navigation that starts this soon after a form was read is that form's post. */
const POST_FOLLOWS_MS = 1000;

/** This page's dealings with one file. It outlives a banner that the page replaces with another. */
export class Visit {
  readonly link: HostLink;
  readonly editor: Editor;
  readonly unsaved: Unsaved;
  /** Set by the banner. */
  container: () => HTMLElement | null = () => null;
  requestId = randomId();
  /** Reload was pressed, so the next version that the host shows is not this page's save. */
  reloading = false;
  /** The last action's failure. */
  error: unknown;
  /** An action got no answer, and is being repeated. */
  inDoubt = false;
  readonly #fileId: string;
  readonly #listeners = new Listeners();
  /** The version that a hand-over's save must get past. */
  readonly #handOverFrom: TabMemory<number>;
  readonly #cleanUps: (() => void)[];
  #acting = 0;
  #versioned = false;
  #viewing = true;
  #opened = false;
  #formReadAt = -Infinity;
  #posting = false;
  #saving = false;
  #wasWritable = false;
  /** This page answers a save that was refused, and nothing has been done about that yet. */
  #refusal = pageIsRefusal();
  /** The same, until a newer version replaces what the host gave back in the form. */
  #showsRefused = this.#refusal;
  readonly #deciding = new Set<string>();

  constructor(fileId: string, ticketUrl: string) {
    const { value: link, leave } = joinLink(ticketUrl);
    const key = (what: string) => () => `doorplate ${what} ${link.person?.userId ?? ""} ${fileId}`;
    this.link = link;
    this.#fileId = fileId;
    this.unsaved = new Unsaved(key("unsaved"));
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
      doubts.add((count) => {
        this.inDoubt = count > 0 && this.#acting > 0;
        this.#listeners.tell();
      }),
      this.editor.subscribe(() => this.#react()),
      this.editor.attach(),
      link.onTicket.add(() => this.#react()),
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
    this.mayBeSent();
    // The next page may be a refusal, an error or a sign-in, with or without the text.
    this.unsaved.keep();
  }

  /** What is in the form may be on its way to the host. */
  mayBeSent(): void {
    const { writable, baseVersion = 0, file } = this.editor.state;
    if (!writable || !file?.lock) return;
    this.unsaved.sent({ baseVersion, fence: file.lock.fence, revision: file.revision });
  }

  /** Before a reload. False if it would cost the person text. */
  keepTyped(): boolean {
    const container = this.container();
    // The host gave back text that no earlier page saw being typed.
    if (container && this.#showsRefused && !this.unsaved.onScreen && !this.unsaved.listed.length) {
      this.unsaved.typed(...filledFields(container));
    }
    return this.unsaved.keep();
  }

  typed(field: HTMLElement): void {
    this.unsaved.typed(field);
    // Whatever save was under way has been overtaken, and so has any hand-over that waited on it.
    this.#posting = false;
    this.#handOverFrom.write(undefined);
    // Different content is a different request, whatever became of the last.
    this.requestId = randomId();
  }

  /** Lets go once the coming save is seen to have worked, on this page or on the next. */
  handOverAfterSave(): void {
    this.#handOverFrom.write(this.editor.state.baseVersion);
    this.mayBeSent();
  }

  act(action: () => Promise<unknown>): void {
    this.error = undefined;
    this.#acting++;
    action()
      .finally(() => this.#acting--)
      .catch((error: unknown) => {
        this.error = error;
        this.#listeners.tell();
      });
  }

  close(): void {
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  #rebase(version: number): void {
    const { baseVersion, phase } = this.editor.state;
    // A page that is posting learns nothing here, and a second click must be the same request.
    if (baseVersion !== undefined && !this.#posting) {
      if (phase === "editing" && !this.reloading) this.unsaved.saved(this.container());
      else this.unsaved.setAside();
      this.#showsRefused = this.reloading = false;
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
    this.#guardTyped();
    this.#listeners.tell();
  }

  #guardTyped(): void {
    const { writable, unconfirmed, file, baseVersion = 0 } = this.state;
    // A script, such as an input mask, may have had its say since the last keystroke.
    if (this.#wasWritable && !writable) this.unsaved.read();
    this.#wasWritable = writable;
    if (!writable || unconfirmed) this.unsaved.keep();
    // Under a post, the next page decides. Without a ticket it is not known whose copies to read.
    if (this.#posting || !this.link.person) return;
    for (const { id, sending } of this.unsaved.undecided) {
      if (this.#refusal) this.unsaved.decide(id, false);
      else if (sending && file) void this.#decide(id, sending, baseVersion);
    }
    this.#refusal = false;
    const container = this.container();
    if (container) this.unsaved.adopt(container);
  }

  async #decide(id: string, sending: Sending, version: number): Promise<void> {
    if (this.#deciding.has(id)) return;
    this.#deciding.add(id);
    const page = { fileId: this.#fileId, userId: this.link.person?.userId, version };
    try {
      this.unsaved.decide(id, await wasSaved(this.link.connection, sending, page));
      this.#react();
    } catch {
      // It stays undecided, and is asked about again at the next news.
    } finally {
      this.#deciding.delete(id);
    }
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
      if (phase === "editing" && !this.#posting) this.unsaved.saved(this.container());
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
