import type { Encoding, Said } from "../../../client/protocol/text-file.ts";
import { isRefusal } from "../../../client/errors.ts";
import { Listeners } from "../../../client/listeners.ts";
import { randomId } from "../../../client/random-id.ts";
import { connection } from "../../api/connection.ts";
import { refresh } from "../../api/queries.ts";
import { putInBrowser } from "../../drafts/browser-drafts.ts";
import { withContent } from "../../drafts/with-content.ts";
import { isMerge, successorOf } from "../../drafts/draft-ids.ts";
import { hasLabels } from "../../drafts/labels.ts";
import * as drafts from "../../drafts/store.ts";
import type { Bytes, Content } from "../content.ts";
import { isTable } from "../kinds.ts";
import * as formats from "./formats.ts";

export interface TextState {
  /** The version that `text` started from. No `file` until its encoding is known. */
  base: (Content & { file: formats.OpenFile | undefined }) | undefined;
  text: formats.Text;
  unsaved: boolean;
  draftId: string;
  /** Where the unsaved text is safe. Undefined in the moments after typing. */
  kept: drafts.Place | undefined;
  /** A save has been sent, and its answer has not come. */
  saving: boolean;
  /** As last told by the page. */
  writable: boolean;
  /** Looking for a draft to go on with. */
  resuming: boolean;
  /** When the draft that `text` came from was written. */
  resumedFrom: string | undefined;
}

const untouched = (base: TextState["base"]) => ({
  base,
  text: base?.file?.text ?? "",
  unsaved: false,
  draftId: randomId(),
  kept: undefined,
  resumedFrom: undefined,
});

const ignore = () => undefined;
const relist = () => refresh("drafts.list");
const sameBytes = (one: Bytes, other: Bytes) =>
  one.length === other.length && one.every((byte, at) => byte === other[at]);

/** The page's text, plain or Word. It follows the versions until it is typed in, and is then a draft. */
export class WorkingText {
  readonly #userId: string;
  readonly #documentId: string;
  readonly #listeners = new Listeners();
  #state: TextState = { ...untouched(undefined), saving: false, writable: false, resuming: false };
  #name = "";
  #said: Said | undefined;
  #latest: TextState["base"];
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The draft that is being saved. What is typed meanwhile is another. */
  #savingId: string | undefined;
  /** Of the last autosave that the server took. */
  #sha256 = "";
  #keeps = 0;
  /** The draft that this went on from, while its tab's last words may still be on their way. */
  #source: string | undefined;
  #typedHere = false;
  #reviews: Promise<unknown> = Promise.resolve();

  constructor(userId: string, documentId: string) {
    this.#userId = userId;
    this.#documentId = documentId;
  }

  get state(): TextState {
    return this.#state;
  }

  readonly subscribe = (listener: () => void) => this.#listeners.add(listener);

  /** Takes note of the newest version, and shows it unless that would drop unsaved text. */
  follow({ version, bytes }: Content, name: string, said: Said): void {
    this.#name = name;
    const latest = this.#latest;
    if (latest && (version < latest.version || (version === latest.version && said === this.#said)))
      return;
    this.#said = said;
    const file = formats.openVersion(name, bytes, said);
    if (version === latest?.version && (!file || file.encoding === latest.file?.encoding)) return;
    this.#latest = { version, bytes, file };
    if (!this.#state.saving) this.#catchUp();
  }

  readonly type = (text: formats.Text) => {
    const { base, saving, draftId } = this.#state;
    this.#typedHere = true;
    if (text === base?.file?.text && !saving) {
      this.discard();
      return;
    }
    const kept = this.#state.kept === "nowhere" ? "nowhere" : undefined;
    const id = draftId === this.#savingId ? randomId() : draftId;
    this.#set({ text, unsaved: true, kept, draftId: id });
    this.#timer ??= setTimeout(() => void this.keep(), drafts.autosaveMsFor(base?.bytes.length));
  };

  encode(convertTo?: Encoding): formats.Written {
    const { base, text } = this.#state;
    const table = isTable(this.#name) && this.#said?.earlier === undefined;
    return formats.write(text, base?.file, { table, convertTo });
  }

  /** The unsaved text, as it stands. */
  asDraft(bytes = this.encode().bytes) {
    const { draftId: id, base, kept } = this.#state;
    const baseVersion = base?.version ?? 0;
    const about = { id, documentId: this.#documentId, name: this.#name, baseVersion };
    return { ...withContent(about, bytes), sha256: kept === "server" ? this.#sha256 : "" };
  }

  /** Keeps the draft now, unless the server has it as it stands. Says whether it then had it. */
  readonly keep = async () => {
    this.#stopTimer();
    const { base, text, unsaved, kept, draftId } = this.#state;
    if (kept === "server") return true;
    if (!unsaved || !base?.file || draftId === this.#savingId) return false;
    const { untilSent, sha256 } = drafts.keepDraft(this.#userId, this.asDraft());
    const turn = ++this.#keeps;
    const note = (place: drafts.Place) => {
      const now = this.#state;
      // The same text may have come back by an undo, with another on its way to the server.
      const unchanged =
        turn === this.#keeps && now.text === text && now.draftId === draftId && now.base === base;
      if (unchanged && now.kept !== "server") this.#set({ kept: place });
    };
    // A network that has fallen silent is slow to fail.
    const impatience = setTimeout(() => void untilSent.then(note), drafts.AUTOSAVE_MS);
    const digest = await sha256;
    this.#sha256 = digest ?? "";
    note(digest ? "server" : await untilSent);
    clearTimeout(impatience);
    return digest !== undefined;
  };

  /** Keeps the draft, whatever has been heard of it: out of touch, it may have been discarded. */
  readonly keepAfresh = () => {
    if (this.#state.kept === "server") this.#set({ kept: undefined });
    return this.keep();
  };

  /** On becoming writable, goes on with the last autosave if the file has not changed since. */
  setWritable(writable: boolean): void {
    if (writable === this.#state.writable) return;
    this.#set({ writable });
    if (!writable) return void this.keep().then(relist);
    this.#typedHere = false;
    this.#source = undefined;
    // With text of its own and nothing on the server to ask about, typing need not wait.
    const { unsaved, kept } = this.#state;
    if (unsaved && kept !== "server") return;
    this.#set({ resuming: true });
    void this.#inReview(() => this.#review({ arriving: true })).then(() => {
      this.#set({ resuming: false });
      return relist();
    });
  }

  /** The person's drafts may have changed in another tab, or on another device. */
  readonly review = () => this.#inReview(() => this.#review({ arriving: false }));

  /** `store` gets the text as it is now. What is typed meanwhile stays unsaved. */
  async save(
    store: (encoded: formats.Written, draftId: string) => Promise<{ version: number }>,
    convertTo?: Encoding,
  ) {
    const { text, draftId, base } = this.#state;
    const encoded = this.encode(convertTo);
    const { bytes } = encoded;
    const draft = this.asDraft(bytes);
    this.#stopTimer();
    void putInBrowser(this.#userId, draft);
    this.#savingId = draftId;
    this.#set({ saving: true });
    const typedOn = () => this.#state.unsaved && this.#state.draftId !== draftId;
    try {
      const saved = await drafts.supersedeDraft(this.#userId, draft, () => store(encoded, draftId));
      const stored = { version: saved.version, bytes, file: formats.openSaved(text, encoded) };
      if (saved.version >= (this.#latest?.version ?? 0)) this.#latest = stored;
      if (!typedOn()) this.#set(untouched(this.#latest));
      else if (this.#state.base === base) {
        this.#set({ base: stored, kept: undefined, resumedFrom: undefined });
      }
      return saved;
    } catch (error) {
      if (typedOn()) void this.#replace(draftId);
      else if (this.#state.text === text) {
        this.#sha256 = "";
        this.#set({ kept: isRefusal(error) && error.refusal.draftId ? "server" : undefined });
      }
      throw error;
    } finally {
      this.#savingId = undefined;
      this.#set({ saving: false });
      this.#catchUp();
      void this.keep();
    }
  }

  /** Shows the newest version, and leaves the draft wherever it is. */
  readonly setAside = () => {
    this.#stopTimer();
    this.#source = undefined;
    this.#set(untouched(this.#latest));
  };

  /** The same, but only once the draft is safe. */
  readonly keepAside = async () => {
    await this.keepAfresh();
    if (this.#state.kept === "server" || this.#state.kept === "browser") this.setAside();
    void relist();
  };

  readonly discard = () => {
    const { unsaved, draftId } = this.#state;
    this.setAside();
    // If the server cannot be told, the draft stays in the list.
    if (unsaved) void drafts.discardOwnDraft(this.#userId, draftId).then(relist, relist);
  };

  /** The text has gone on from the draft `id`, which ends once the server has what followed. */
  async #replace(id: string) {
    if (await this.keep()) await drafts.discardOwnDraft(this.#userId, id).catch(ignore);
  }

  #catchUp(): void {
    const { text, unsaved } = this.#state;
    if (!unsaved) this.#set({ base: this.#latest, text: this.#latest?.file?.text ?? "" });
    else if (this.#latest?.file?.text === text) this.discard();
  }

  #inReview(work: () => Promise<void>) {
    // Whatever fails, the drafts stay in the list.
    return (this.#reviews = this.#reviews.then(work).catch(ignore));
  }

  async #review({ arriving }: { arriving: boolean }): Promise<void> {
    const before = this.#state;
    const listed = await drafts.listDrafts(this.#userId, this.#documentId);
    const { draftId, kept, text, saving } = this.#state;
    if (saving || before.saving) return;
    const asListed = before.kept === "server" && before.draftId === draftId && before.text === text;
    const missing = connection.status === "online" && !listed.some(({ id }) => id === draftId);
    if (asListed && kept === "server" && missing) {
      // Saved, merged, discarded or taken along elsewhere, and only ever as it stands here. But
      // the text of the tab that edits is not another's to end.
      if (this.#state.writable && !arriving) await this.keepAfresh();
      else this.setAside();
    }
    const others = listed.filter(({ id }) => id !== draftId);
    if (this.#state.writable && !this.#typedHere) await this.#goOnWith(others);
    await this.#dropSaved(others);
  }

  async #goOnWith(listed: drafts.KeptDraft[]): Promise<void> {
    const { base, unsaved, text } = this.#state;
    const draft = listed.find(
      ({ id, refusal, baseVersion }) =>
        refusal === null && baseVersion === base?.version && (!unsaved || id === this.#source),
    );
    if (!draft || !base?.file) return;
    const file = formats.openDraft(base.file, await drafts.draftBytes(draft));
    const now = this.#state;
    if (!file || now.base !== base || now.text !== text || now.saving || !this.#state.writable)
      return;
    const conflicted = isMerge(draft.id) && formats.isTextFile(file) && hasLabels(file.text);
    if (file.text === base.file.text || conflicted) return;
    // It goes on under another id, since a device that is offline may yet write to the old one.
    const draftId = unsaved ? now.draftId : successorOf(draft.id);
    this.#source = draft.id;
    const resumed = { text: file.text, draftId, resumedFrom: draft.updatedAt };
    this.#set({ ...resumed, unsaved: true, kept: undefined, resuming: false });
    if (!(await this.keep())) return;
    await drafts.discardDraft(this.#userId, draft).catch((error: unknown) => {
      if (isRefusal(error) && error.refusal.cause === "changed") void this.review();
    });
  }

  /** A page that closed before its save was answered has left the saved text behind as a draft. */
  async #dropSaved(listed: drafts.KeptDraft[]): Promise<void> {
    const latest = this.#latest;
    for (const draft of listed) {
      if (draft.size !== latest?.bytes.length || draft.baseVersion >= latest.version) continue;
      if (sameBytes(await drafts.draftBytes(draft), latest.bytes)) {
        await drafts.discardDraft(this.#userId, draft);
      }
    }
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #set(change: Partial<TextState>): void {
    this.#state = { ...this.#state, ...change };
    this.#listeners.tell();
  }
}
