import { isRefusal, isTemporary } from "../errors.ts";
import { OutcomeUnknown } from "../connection/until-answered.ts";
import { type Answer, BannerView } from "./banner-view.ts";
import { formOf, setFields, setHidden, setReadOnly } from "./container.ts";
import { type Action, type BannerState, noticeOf, type Situation } from "./notice.ts";
import { joinVisit, type Visit } from "./visit.ts";
import { type Voice, voiceAt } from "./words.ts";

class CannotKeep extends Error {}

function explain(error: unknown, { say }: Voice): string {
  if (error instanceof CannotKeep) return say("cannotKeep");
  if (error instanceof OutcomeUnknown) return say("noAnswer");
  if (isTemporary(error)) return say("notNow");
  if (isRefusal(error, "forbidden", "unauthenticated")) return say("notAllowed");
  if (isRefusal(error, "locked", "lock_lost", "not_found")) return say("movedOn");
  if (isRefusal(error) && error.refusal.cause === "checkout_too_long") return say("tooLong");
  return say("failed", { detail: (error as Error).message });
}

function situationOf(visit: Visit): Situation {
  const { person, outage } = visit.link;
  return {
    ...visit.state,
    userId: person?.userId,
    mayEdit: visit.mayEdit,
    outage,
    typed: visit.unsaved.onScreen,
  };
}

/** `<doorplate-banner file-id ticket-url for version mode when-locked>`: see docs/embedding.md. */
export class Banner extends HTMLElement {
  static observedAttributes = [
    "file-id",
    "ticket-url",
    "for",
    "version",
    "mode",
    "when-locked",
    "lang",
  ];

  readonly #view = new BannerView(this, {
    action: (action, answer) => this.#do(action, answer),
    discard: () => {
      this.#visit?.unsaved.discard();
      this.#render();
    },
  });
  #visit: Visit | undefined;
  #leave: (() => void) | undefined;
  #syncing = false;
  #reported = "";
  #wasEditing = false;
  #wasLost = false;

  /** The values of the form's two fields, for a page that saves by script. */
  get token(): string {
    if (this.#visit?.unsaved.onScreen) this.#visit.mayBeSent();
    return this.#visit?.state.token ?? "";
  }

  get requestId(): string {
    return this.#visit?.requestId ?? "";
  }

  get writable(): boolean {
    return this.#visit?.state.writable ?? false;
  }

  connectedCallback(): void {
    this.#syncSoon();
  }

  disconnectedCallback(): void {
    this.#syncSoon();
  }

  attributeChangedCallback(): void {
    this.#syncSoon();
  }

  get #container(): HTMLElement | null {
    const id = this.getAttribute("for");
    return id ? document.getElementById(id) : this.closest("form");
  }

  /** Attributes that are set together, such as a new file id and its version, count together. */
  #syncSoon(): void {
    if (this.#syncing) return;
    this.#syncing = true;
    queueMicrotask(() => {
      this.#syncing = false;
      this.#sync();
    });
  }

  #sync(): void {
    this.#leave?.();
    this.#leave = this.#visit = undefined;
    if (!this.isConnected) return;
    const fileId = this.getAttribute("file-id");
    const ticketUrl = this.getAttribute("ticket-url");
    const version = this.getAttribute("version");
    if (!fileId || !ticketUrl || !/^\d*$/.test(version ?? "")) {
      const title = "<doorplate-banner> needs file-id, ticket-url, and a whole number as version.";
      const notice = { state: "unavailable" as const, title, details: [], actions: [] };
      this.#view.show(voiceAt(this), notice, undefined, undefined);
      this.setAttribute("state", notice.state);
      this.#leave = this.#guardPage();
      this.#applyToContainer();
      return;
    }
    const { value: visit, leave } = joinVisit(fileId, ticketUrl);
    this.#visit = visit;
    visit.container = () => this.#container;
    const stops = [visit.subscribe(() => this.#render()), this.#guardPage(), leave];
    this.#leave = () => stops.forEach((stop) => stop());
    visit.configure(version ? Number(version) : undefined, this.getAttribute("mode") === "view");
  }

  /** Listens at the document, because the container may come later or be replaced at any time. */
  #guardPage(): () => void {
    const guarding = new AbortController();
    const on = (type: string, listener: (event: Event, target: HTMLElement) => void) => {
      const hear = (event: Event) => {
        const target = event.target as HTMLElement;
        const container = this.#container;
        if (!container || target === this) return;
        if (container.contains(target) || target.contains(container)) listener(event, target);
      };
      document.addEventListener(type, hear, { capture: true, signal: guarding.signal });
    };
    on("input", (_, field) => {
      if (!this.writable) return;
      this.#visit?.typed(field);
      this.#applyToContainer();
    });
    on("formdata", () => this.#visit?.sent());
    on("submit", (event, form) => {
      const from = (event as SubmitEvent).submitter ?? form;
      if (this.writable) this.#visit?.sent();
      else if (this.#container?.contains(from) && !from.closest("[data-doorplate-ignore]")) {
        event.preventDefault();
        event.stopPropagation();
      }
    });
    const observer = new MutationObserver(() => this.#applyToContainer());
    observer.observe(document, { childList: true, subtree: true });
    return () => {
      guarding.abort();
      observer.disconnect();
    };
  }

  #render(): void {
    const visit = this.#visit;
    if (!visit) return;
    const now = situationOf(visit);
    const voice = voiceAt(this);
    const notice = noticeOf(now, voice);
    const failure = visit.error === undefined ? undefined : explain(visit.error, voice);
    const error = visit.inDoubt ? voice.say("noAnswer") : failure;
    const { listed } = visit.unsaved;
    this.#view.show(voice, notice, error, listed.length > 0 ? listed : undefined);
    const stopped = notice.state === "lost" || (notice.state === "outdated" && now.typed);
    const news = stopped && this.getAttribute("state") !== notice.state;
    this.setAttribute("state", notice.state);
    // It can stick only within its parent, which a host may have made no taller than itself.
    if (news) this.scrollIntoView({ block: "nearest" });
    this.#applyToContainer();
    this.#report(notice.state, now);
  }

  #applyToContainer(): void {
    const container = this.#container;
    if (!container) return;
    setReadOnly(container, !this.writable);
    const doorplateToken = this.#visit?.state.token ?? "";
    setFields(container, { doorplateToken, doorplateRequestId: this.requestId });
    const state = this.getAttribute("state");
    const barred = state === "locked" || state === "connecting" || state === "unavailable";
    const block = this.getAttribute("when-locked") === "block" && !container.contains(this);
    setHidden(container, block && barred && !this.#visit?.unsaved.onScreen);
  }

  #report(state: BannerState, { phase, writable, file, loss }: Situation): void {
    const { lock = null, version, waiting = [] } = file ?? {};
    const detail = { state, writable, lock, version, waiting };
    const report = JSON.stringify(detail);
    const changed = report !== this.#reported;
    const acquired = phase === "editing" && !this.#wasEditing;
    const lost = phase === "lost" && !this.#wasLost;
    this.#reported = report;
    this.#wasEditing = phase === "editing";
    this.#wasLost = phase === "lost";
    if (changed) this.#fire("change", detail);
    if (acquired) this.#fire("acquired", detail);
    if (lost) this.#fire("lost", { ...detail, ...loss });
  }

  /** False if a listener cancelled it. */
  #fire(name: string, detail?: object): boolean {
    const options = { bubbles: true, composed: true, cancelable: !detail, detail };
    return this.dispatchEvent(new CustomEvent(`doorplate-${name}`, options));
  }

  #do(action: Action, { note, ttlMs }: Answer): void {
    const visit = this.#visit;
    if (!visit) return;
    const { editor } = visit;
    const warned = visit.error instanceof CannotKeep;
    const actions: Record<Action, () => Promise<unknown>> = {
      edit: editor.edit,
      stop: editor.stop,
      continueHere: editor.continueHere,
      ask: () => editor.ask(note),
      withdraw: editor.withdraw,
      pass: editor.withdraw,
      checkOut: () => editor.checkOut({ ttlMs, note }),
      endCheckOut: editor.endCheckOut,
      handOver: () => Promise.resolve().then(() => this.#handOver(visit)),
      reload: () => Promise.resolve().then(() => this.#reload(visit, warned)),
    };
    visit.act(actions[action]);
  }

  #handOver(visit: Visit): void {
    const container = this.#container;
    const form = container && formOf(container);
    if (form && !form.noValidate && !form.reportValidity()) return;
    visit.handOverAfterSave();
    if (!this.#fire("hand-over")) return;
    // As pressing Enter would: a host may tell "save" from other posts by the button's name.
    const submitter = form?.querySelector<HTMLElement>("[type=submit], button:not([type])");
    form?.requestSubmit(submitter);
  }

  #reload(visit: Visit, warned: boolean): void {
    if (!visit.keepTyped() && !warned) throw new CannotKeep();
    visit.reloading = true;
    // `location.reload()` would post again on a page that answered a post.
    if (this.#fire("reload")) location.replace(location.href.replace(/#.*/, ""));
  }
}
