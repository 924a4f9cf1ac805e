import { isRefusal } from "../../../client/errors.ts";
import { randomId } from "../../../client/random-id.ts";
import { Listeners } from "../../../client/listeners.ts";
import { refresh } from "../../api/queries.ts";
import * as drafts from "../../drafts/store.ts";
import type { Bytes, Content } from "../content.ts";
import { decodeAs, decodeText, type Encoding, encodeText, type TextFile } from "./text-file.ts";

export interface TextState {
  /** The version that `text` started from. No `file` until its encoding is known. */
  base: (Content & { file: TextFile | undefined }) | undefined;
  text: string;
  unsaved: boolean;
  draftId: string;
  /** Where the unsaved text is safe. Undefined in the moments after typing. */
  kept: drafts.Place | undefined;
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

/** The text on the page. It follows the saved versions until it is typed in, and is then a draft. */
export class WorkingText {
  readonly #userId: string;
  readonly #documentId: string;
  readonly #listeners = new Listeners();
  #state: TextState = { ...untouched(undefined), resuming: false };
  #name = "";
  #picked: Encoding | undefined;
  #latest: TextState["base"];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving = false;
  /** Saves that failed here. One whose reply was lost is a version all the same. */
  #unanswered: Pick<TextState, "base" | "text">[] = [];
  /** The editing went on in another tab, which takes the draft along. */
  #moved = false;

  constructor(userId: string, documentId: string) {
    this.#userId = userId;
    this.#documentId = documentId;
  }

  get state(): TextState {
    return this.#state;
  }

  readonly subscribe = (listener: () => void) => this.#listeners.add(listener);

  /** Takes note of the newest version, and shows it unless that would drop unsaved text. */
  follow(content: Content, name: string, picked: Encoding | undefined): void {
    this.#name = name;
    const known =
      this.#latest && content.version <= this.#latest.version ? this.#latest : undefined;
    if (known && picked === this.#picked) return;
    this.#picked = picked;
    const { version, bytes } = known ?? content;
    this.#latest = { version, bytes, file: decodeText(bytes, picked) };
    if (!this.#saving) this.#catchUp();
  }

  noteMoved(): void {
    this.#moved = true;
    if (this.#latest !== this.#state.base) this.#catchUp();
  }

  readonly type = (text: string) => {
    if (text === this.#state.base?.file?.text && !this.#saving) {
      this.discard();
      return;
    }
    const kept = this.#state.kept === "nowhere" ? "nowhere" : undefined;
    this.#set({ text, unsaved: true, kept });
    this.#timer ??= setTimeout(() => void this.keep(), drafts.AUTOSAVE_MS);
  };

  /** Keeps the draft now, unless the server has it as it stands. */
  readonly keep = async () => {
    this.#stopTimer();
    const { base, text, unsaved, kept, draftId: id } = this.#state;
    if (!unsaved || !base?.file || kept === "server") return;
    const about = { id, documentId: this.#documentId, name: this.#name, baseVersion: base.version };
    const draft = drafts.withContent(about, encodeText(text, base.file).bytes);
    const place = await drafts.keepDraft(this.#userId, draft);
    if (this.#state.text === text && this.#state.draftId === id) this.#set({ kept: place });
  };

  /** Goes on with the last autosave, if the file has not changed since it was made. */
  async resume(): Promise<void> {
    if (this.#state.resuming || (this.#state.unsaved && !this.#moved)) return;
    this.#set({ resuming: true });
    try {
      await this.#dropIfTakenAlong();
      const { base, unsaved } = this.#state;
      if (unsaved || !base?.file) return;
      const draft = (await drafts.listDrafts(this.#userId, this.#documentId)).find(
        ({ refusal, baseVersion }) => refusal === null && baseVersion === base.version,
      );
      const file = draft && decodeText(await drafts.draftBytes(draft), base.file.encoding);
      if (!file || this.#state.base !== base || file.text === base.file.text) return;
      // It goes on under another id, since a device that is offline may yet write to the old one.
      this.#set({ text: file.text, unsaved: true, resumedFrom: draft.updatedAt, resuming: false });
      await this.keep();
      if (this.#state.kept !== "nowhere") await drafts.discardDraft(this.#userId, draft.id);
    } catch {
      // The draft stays in the list.
    } finally {
      this.#moved = false;
      this.#set({ resuming: false });
      void refresh("drafts.list");
    }
  }

  /** `store` gets the text as it is now. What is typed meanwhile stays unsaved. */
  async save(store: (bytes: Bytes, draftId: string) => Promise<{ version: number }>) {
    const { base, text, draftId } = this.#state;
    if (!base?.file) throw new Error("There is no text to save.");
    const { bytes, lacks } = encodeText(text, base.file);
    const file = decodeAs(bytes, lacks ? "UTF-8" : base.file.encoding);
    this.#saving = true;
    try {
      const saved = await drafts.supersedeDraft(this.#userId, draftId, () => store(bytes, draftId));
      this.#unanswered = [];
      const typed = this.#state.text;
      const stored = { version: saved.version, bytes, file };
      if (saved.version >= (this.#latest?.version ?? 0)) this.#latest = stored;
      this.#stopTimer();
      this.#set(untouched(typed === text ? this.#latest : stored));
      if (typed !== text) this.type(typed);
      return saved;
    } catch (error) {
      const keptByServer = isRefusal(error) && error.refusal.draftId && this.#state.text === text;
      this.#set({ kept: keptByServer ? "server" : undefined });
      if (!keptByServer) this.#unanswered.push({ base, text });
      this.#catchUp();
      void this.keep();
      throw error;
    } finally {
      this.#saving = false;
    }
  }

  /** Shows the newest version, and leaves the draft wherever it is. */
  readonly setAside = () => {
    this.#stopTimer();
    this.#set(untouched(this.#latest));
  };

  readonly discard = () => {
    const { unsaved, draftId } = this.#state;
    this.setAside();
    if (!unsaved) return;
    // If the server cannot be told, the draft stays in the list.
    const relist = () => refresh("drafts.list");
    void drafts.discardDraft(this.#userId, draftId).then(relist, relist);
  };

  #catchUp(): void {
    const { base, text, unsaved } = this.#state;
    const latest = this.#latest;
    const saved = latest?.file?.text;
    if (!unsaved || saved === text) {
      this.discard();
    } else if (this.#unanswered.some((sent) => sent.base === base && sent.text === saved)) {
      this.#set({ base: latest, kept: undefined });
      void this.keep();
    } else {
      this.#dropIfTakenAlong().catch(() => undefined);
    }
  }

  /** Or this page would offer to merge, or go on with, text that the other has long built on. */
  async #dropIfTakenAlong(): Promise<void> {
    const { kept, draftId } = this.#state;
    if (!this.#moved || kept !== "server") return;
    const listed = await drafts.listDrafts(this.#userId, this.#documentId);
    const untyped = this.#state.draftId === draftId && this.#state.kept === "server";
    if (untyped && !listed.some(({ id }) => id === draftId)) this.setAside();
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
