import { endedWithRight } from "../../../client/protocol/event-wording.ts";
import type { Document, Lock } from "../../../client/protocol/index.ts";
import type { Editing, Loss } from "../../../client/react.ts";
import type { Place } from "../../drafts/store.ts";
import { nameOf } from "../../events/name-of.ts";
import { wording } from "../../events/wording.ts";
import { formatTime } from "../../language/format.ts";
import { t } from "./strings.ts";

export interface Wording {
  tone: "free" | "mine" | "held" | "lost";
  title: string;
  lines: (string | false | null | undefined)[];
}

const ofCheckOut = ({ acquiredAt, expiresAt, via, note }: Lock) => [
  t("checkedOutSince", { since: formatTime(acquiredAt), until: formatTime(expiresAt) }),
  via && t("openIn", { program: via }),
  note && t("note", { note }),
];

function heldByOther(lock: Lock): Wording {
  const name = lock.userName;
  const since = formatTime(lock.acquiredAt);
  const until = formatTime(lock.expiresAt);
  const note = lock.note && t("note", { note: lock.note });
  const held = (title: string, ...lines: Wording["lines"]): Wording => ({
    tone: "held",
    title,
    lines,
  });
  if (lock.turn) return held(t("turnOf", { name }), t("turnPasses", { until }));
  if (lock.kind === "checkout") return held(t("checkedOutBy", { name }), ...ofCheckOut(lock));
  return held(
    t("lockedBy", { name }),
    lock.via ? t("editingIn", { since, program: lock.via }) : t("editingSince", { since }),
    lock.awaySince && t("away", { since: formatTime(lock.awaySince), until }),
    note,
  );
}

function ofHolder(document: Document, editing: Editing, page: Circumstances): Wording {
  const { holder, file, unconfirmed, online } = editing;
  const lock = file?.lock;
  if (editing.lettingGo) {
    return { tone: "held", title: t("lettingGo"), lines: [!online && t("lettingGoOffline")] };
  }
  if (!online && !lock && holder !== "here") {
    return { tone: "held", title: t("offline"), lines: [t("offlineHint")] };
  }
  if (holder === "here") {
    const due = lock?.kind === "checkout" && t("staysOut", { until: formatTime(lock.expiresAt) });
    const line = unconfirmed ? t("unconfirmed") : due || t("othersRead");
    return { tone: "mine", title: t("youEdit"), lines: [line] };
  }
  if (!lock) {
    if (!document.may.edit) return { tone: "free", title: t("readOnly"), lines: [t("mayNotEdit")] };
    const line = t(page.editable ? "freeToEdit" : page.obstacle ? "otherWays" : "freeToCheckOut");
    return { tone: "free", title: t("free"), lines: [page.obstacle, line] };
  }
  if (holder === "other") return heldByOther(lock);
  const since = formatTime(lock.acquiredAt);
  const until = formatTime(lock.expiresAt);
  if (holder === "turn") {
    return {
      tone: "mine",
      title: t("yourTurn"),
      lines: [t("turnPasses", { until }), page.obstacle],
    };
  }
  if (holder === "checkout") {
    return {
      tone: "mine",
      title: t("checkedOutByYou"),
      lines: [...ofCheckOut(lock), page.obstacle],
    };
  }
  const where = lock.via ? t("editingIn", { since, program: lock.via }) : t("otherTab", { since });
  return { tone: "held", title: t("elsewhere"), lines: [where] };
}

export function ofLoss({ reason, event }: Loss, userId: string): Pick<Wording, "title" | "lines"> {
  const actor = event?.actor && event.actor.userId !== userId && nameOf(event.actor);
  const lines = [event?.reason && t("reason", { reason: wording.translateReason(event.reason) })];
  if (event && endedWithRight(event)) return { title: t("ended"), lines };
  if (reason === "broken") {
    return { title: actor ? t("brokenBy", { name: actor }) : t("broken"), lines };
  }
  if (reason === "replaced") {
    return { title: actor ? t("replacedBy", { name: actor }) : t("continued"), lines: [] };
  }
  return { title: t(reason === "expired" ? "expired" : "ended"), lines: [] };
}

const wordsOfPlace = {
  soon: "textBelow",
  server: "textKept",
  browser: "textInBrowser",
  nowhere: "atRisk",
} as const;

interface Circumstances {
  userId: string;
  editable: boolean;
  /** Why this Word file is not edited in the page. */
  obstacle: string | undefined;
  /** Whether the unsaved text is of a kind that the page can merge. */
  merges: boolean;
  /** Where the unsaved text is safe, if there is any. */
  kept: Place | "soon" | undefined;
  /** The newest version, if the unsaved text is not built on it. */
  overtakenBy: number | undefined;
  /** Why this page let go by itself. */
  idleFor: string | undefined;
}

/** Who has the file, since when, and what the reader can do about it. */
export function describe(document: Document, editing: Editing, page: Circumstances): Wording {
  const { phase, holder, loss } = editing;
  const version = page.overtakenBy;
  const typing = phase === "editing" && version === undefined;
  const kept = page.kept && (!typing || page.kept === "nowhere") && t(wordsOfPlace[page.kept]);
  if (phase === "connecting") return { tone: "free", title: t("connecting"), lines: [] };
  if (phase === "gone") return { tone: "lost", title: t("gone"), lines: [kept] };
  if (phase === "opening") return { tone: "free", title: t("opening"), lines: [] };

  const now = ofHolder(document, editing, page);
  const overtaken =
    version !== undefined && t(page.merges ? "overtaken" : "overtakenWord", { version });
  if (overtaken && holder === "here") {
    return { tone: "held", title: t("mergeFirst"), lines: [overtaken, kept] };
  }
  if (loss) {
    const { title, lines } = ofLoss(loss, page.userId);
    const next = (holder === "other" || holder === "turn") && t("nowHeld", { state: now.title });
    return { tone: "lost", title, lines: [...lines, kept, overtaken, next] };
  }
  const idle = page.idleFor && t("letGo", { time: page.idleFor });
  const hint = holder === "other" && !editing.place && t(document.may.edit ? "mayAsk" : "mayRead");
  return { ...now, lines: [...now.lines, hint, idle, kept, overtaken] };
}
