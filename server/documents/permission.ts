// Loads what `may` decides by, and acts on its answer.
import type { Someone } from "../../client/protocol/index.ts";
import { NO_SUCH_DOCUMENT, whyNot, may, type Right } from "../access/may.ts";
import { enterSpace, needsFacts, whyNotAct, type Act } from "../access/spaces.ts";
import type { Caller } from "../accounts/callers.ts";
import { loadPrincipals, type Principals } from "../accounts/principals.ts";
import type { Source } from "../db/database.ts";
import { DOCUMENTS, type FileKey } from "../journal/events.ts";
import type { View, Write } from "../journal/write.ts";
import type { Locks } from "../locks/locks.ts";
import { evict, letGo } from "../locks/rules/release.ts";
import { refuse } from "../refusal.ts";
import { giveWay } from "../turns.ts";
import { fileOf, loadDocument, loadDocuments } from "./rows.ts";
import { endSittings, peopleAtLinks } from "./sittings.ts";

export type Reader = Someone & { principals: Principals };

const having = (right: Right) => async (view: View, id: string, who: Reader) => {
  const document = await loadDocument(view.source, id);
  const refusal = whyNot(who.principals, right, document);
  return document && !refusal ? document : refuse(refusal ?? NO_SUCH_DOCUMENT);
};

export const readable = having("read");
export const editable = having("edit");
export const manageable = having("manage");

export async function permit(view: View, caller: Caller, file: FileKey, act: Act) {
  await enterSpace(view.db, caller, file.space);
  const facts = needsFacts(file, act) ? await loadDocument(view.source, file.fileId) : undefined;
  const refusal = whyNotAct(caller, act, file, facts);
  if (refusal) refuse(refusal);
}

/** A document with full steps takes half a millisecond to judge. */
const SLICE = 50;

/** Which of these files of one space the caller may read now. Not for use inside a write. */
export async function readFilter(source: Source, caller: Caller, fileIds: string[], space: string) {
  const ids = [...new Set(fileIds)];
  const open = new Set<string>();
  while (ids.length > 0) {
    const slice = ids.splice(0, space === DOCUMENTS ? SLICE : Infinity);
    const factsOf = await loadDocuments(source, space === DOCUMENTS ? slice : []);
    for (const fileId of slice) {
      if (!whyNotAct(caller, "read", { space, fileId }, factsOf(fileId))) open.add(fileId);
    }
    if (ids.length > 0) await giveWay();
  }
  return (fileId: string) => open.has(fileId);
}

/**
 * Ends the lock, places and links of all who can no longer edit. Every write that narrows access ends
 * with this, which is why a live token needs no further check. With `actorLetsGo`, the actor's own lock
 * is released first, and no waiter who must go is served in between.
 */
export async function enforceAccess(
  write: Write,
  locks: Locks,
  id: string,
  { actor, reason, actorLetsGo }: { actor: Someone; reason: string; actorLetsGo?: boolean },
) {
  const document = await loadDocument(write.source, id);
  const claims = await locks.apply(write, fileOf(id), ({ lock, line }) =>
    lock ? [lock, ...line] : line,
  );
  const linked = await peopleAtLinks(write.db, id);
  const principalsOf = await loadPrincipals(write.db, [
    ...claims.map((claim) => claim.userId),
    ...linked,
  ]);
  const mustGo = (userId: string) => !may(principalsOf(userId), document).edit;
  await locks.apply(write, fileOf(id), (file) => {
    if (actorLetsGo) letGo(file, actor);
    evict(file, actor, reason, (claim) => mustGo(claim.userId));
  });
  // Kept rather than deleted, so that what their programs still upload becomes a draft.
  await endSittings(write, id, linked.filter(mustGo));
}
