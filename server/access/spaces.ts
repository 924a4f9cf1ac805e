import { guestId } from "../../client/protocol/guest.ts";
import { findApp } from "../accounts/apps.ts";
import type { Caller } from "../accounts/callers.ts";
import type { Db } from "../db/database.ts";
import { editable, readable, readableBy } from "../documents/access.ts";
import { DOCUMENTS, type FileKey } from "../journal/events.ts";
import type { Actor } from "../locks/record.ts";
import { forbidden, refuse } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { asAdmin } from "./roles.ts";

/** The space that a request names. `enterSpace` judges whether the caller may be there. */
export const spaceOf = (caller: Caller, app?: string) =>
  app ?? (caller.type === "person" ? DOCUMENTS : caller.app.name);

export const mayEnter = (caller: Caller, space: string) =>
  caller.type === "person" ? space === DOCUMENTS || caller.admin : space === caller.app.name;

export async function enterSpace(db: Db, caller: Caller, space: string) {
  if (!mayEnter(caller, space)) refuse(forbidden("Only an admin may act in another app's space."));
  if (caller.type === "person" && space !== DOCUMENTS) await findApp(db, space);
}

export function actorOf(
  caller: Caller,
  space: string,
  onBehalf: { userId?: string; userName?: string } = {},
): Actor {
  // What is taken under a sign-in ends with it, as it does with a key.
  const keyId = caller.keyId ?? caller.signInId;
  if (caller.type === "app") {
    const userId = onBehalf.userId ?? caller.app.name;
    const userName = onBehalf.userName ?? userId;
    return { userId, userName, keyId, usesAnyToken: true, replacesAnyone: true };
  }
  const guest = caller.type === "person" && space !== DOCUMENTS;
  return {
    userId: guest ? guestId(caller.userId) : caller.userId,
    userName: caller.userName,
    keyId,
    usesAnyToken: false,
    replacesAnyone: caller.type === "person" ? caller.admin : caller.role === "admin",
  };
}

/** Names a retryable request. Another caller's equal requestId is another request. */
export const requestOf = (actor: Actor, requestId?: string) =>
  requestId === undefined ? undefined : digest(`${actor.userId}\0${requestId}`);

export type Right =
  /** Go on with, or give up, what one has. A token is its own proof. */
  | "use"
  /** The same without a token, where the answer tells who holds the file. */
  | "look"
  | "edit"
  | "break"
  | "program";

export async function permit(db: Db, caller: Caller, file: FileKey, right: Right) {
  await enterSpace(db, caller, file.space);
  if (caller.type === "app") return;
  if (right === "program") {
    refuse(forbidden("Only an app's key takes program locks, commits and announces."));
  }
  if (caller.type === "ticket") {
    if (!caller.fileIds.has(file.fileId)) refuse(forbidden("The ticket does not cover this file."));
    if (caller.role === "viewer") refuse(forbidden("A viewer's ticket only reads."));
    if (right === "break" && caller.role !== "admin") refuse(forbidden("Only an admin may."));
    return;
  }
  if (right === "break") asAdmin(caller);
  if (file.space !== DOCUMENTS) return;
  if (right === "edit") await editable(db, file.fileId, caller);
  if (right === "look") await readable(db, file.fileId, caller);
}

/** Which of these files of one space the caller may read now. */
export async function readFilter(db: Db, caller: Caller, fileIds: Iterable<string>, space: string) {
  if (caller.type === "ticket") return (fileId: string) => caller.fileIds.has(fileId);
  if (caller.type === "app" || space !== DOCUMENTS) return () => true;
  const where = { id: { in: [...new Set(fileIds)] }, ...readableBy(caller) };
  const ids = new Set(
    (await db.document.findMany({ where, select: { id: true } })).map((row) => row.id),
  );
  return (fileId: string) => ids.has(fileId);
}
