import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Encoding, TextFile } from "../../client/protocol/text-file.ts";
import { refresh } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { isTable } from "../document/kinds.ts";
import { encodeText } from "../document/text/encode-text.ts";
import { compareTexts, mergeTexts } from "../document/text/merge.ts";
import { withContent } from "./with-content.ts";
import { isMerge, mergeIdFor } from "./draft-ids.ts";
import { reopenLabelled } from "./labels.ts";
import * as merging from "./merging.ts";
import { AUTOSAVE_MS, discardOwnDraft, keepDraft, type KeptDraft } from "./store.ts";
import { t } from "./strings.ts";

/** A saved version, as the other side of a merge. */
export interface Theirs {
  version: number;
  savedBy: string;
  file: TextFile;
}

export interface Sides {
  draft: KeptDraft;
  mine: string;
  /** Undefined if the draft's base is not known, or cannot be read. */
  base: string | undefined;
  newest: Theirs;
}

function begin({ draft, base, mine, newest }: Sides) {
  const theirs = newest.file.text;
  const merged = base === undefined ? compareTexts(mine, theirs) : mergeTexts(base, mine, theirs);
  return {
    theirs: newest,
    worked: undefined as "chosen" | "typed" | undefined,
    state: merging.startMerging(isMerge(draft.id) ? reopenLabelled(merged) : merged),
  };
}

/** A merge in progress. It is kept as a draft of its own, so the one that it began with stays whole. */
export function useMerge(sides: Sides) {
  const { draft, newest } = sides;
  const { userId } = useSession().person;
  const [id] = useState(() => mergeIdFor(draft));
  const [{ theirs, worked, state }, set] = useState(() => begin(sides));
  const life = useRef({ stored: false, over: false });
  const open = merging.openPlaces(state);

  // A further version is merged with the result so far, so nothing that was decided is asked again.
  if (newest.version > theirs.version) {
    if (!worked) set(begin(sides));
    else if (open.length === 0) {
      const merged = mergeTexts(theirs.file.text, merging.textOf(state), newest.file.text);
      set({ theirs: newest, worked, state: merging.startMerging(merged) });
    }
  }

  function encode(convertTo?: Encoding) {
    const labels = {
      mine: t("labelMine"),
      theirs: t("labelTheirs", { name: theirs.savedBy }),
      end: t("labelEnd"),
    };
    const manner = { table: isTable(draft.name), convertTo };
    return encodeText(merging.withLabels(state, labels), theirs.file, manner);
  }

  /** It holds all that `theirs` changed, so that is its base. */
  function asDraft(bytes = encode().bytes) {
    life.current.stored = true;
    return withContent({ ...draft, id, baseVersion: theirs.version }, bytes);
  }

  function keep() {
    if (!life.current.over)
      void keepDraft(userId, asDraft()).sha256.then(() => refresh("drafts.list"));
  }

  const keepTyping = useEffectEvent(() => worked === "typed" && keep());
  useEffect(() => {
    const timer = setTimeout(() => keepTyping(), AUTOSAVE_MS);
    return () => clearTimeout(timer);
  }, [state]);
  useEffect(() => {
    const onHide = () => keepTyping();
    addEventListener("pagehide", onHide);
    return () => {
      removeEventListener("pagehide", onHide);
      keepTyping();
    };
  }, []);

  return {
    theirs,
    state,
    open,
    typed: worked === "typed",
    encode,
    asDraft,
    keep,
    choose: (index: number, choice: merging.Choice) => {
      set({ theirs, worked: worked ?? "chosen", state: merging.choose(state, index, choice) });
    },
    type: (text: string) => {
      set((now) => ({ ...now, worked: "typed", state: merging.retype(now.state, text) }));
    },
    /** While it is being saved, and once it has been, no autosave may bring the draft back. */
    setOver: (over: boolean) => void (life.current.over = over),
    cancel: () => {
      life.current.over = true;
      if (life.current.stored) void discardOwnDraft(userId, id).catch(() => undefined);
    },
  };
}
