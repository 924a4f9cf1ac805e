import { guestId } from "../../client/protocol/guest.ts";
import type { Refusal } from "../../client/protocol/index.ts";
import { findApp } from "../accounts/apps.ts";
import type { Caller } from "../accounts/callers.ts";
import type { Db } from "../db/database.ts";
import { DOCUMENTS, type FileKey } from "../journal/events.ts";
import type { Actor } from "../locks/record.ts";
import { forbidden, refuse } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { may, whyNot, type Facts } from "./may.ts";
import { ONLY_ADMINS } from "./roles.ts";

/** The space that a request names. `enterSpace` judges whether the caller may be there. */
export const spaceOf = (caller: Caller, app?: string) =>
  app ?? (caller.type === "person" ? DOCUMENTS : caller.app.name);

const OTHERS_SPACE = forbidden("Only an admin may act in another app's space.");

const mayEnter = (caller: Caller, space: string) =>
  caller.type === "person" ? space === DOCUMENTS || caller.admin : space === caller.app.name;

export async function enterSpace(db: Db, caller: Caller, space: string) {
  if (!mayEnter(caller, space)) refuse(OTHERS_SPACE);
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

export type Act =
  /** Know a file's state. */
  | "read"
  /** Go on with, or give up, what one has. A token is its own proof. */
  | "use"
  /** The same without a token, where the answer tells who holds the file. */
  | "look"
  | "edit"
  | "break"
  | "program";

/** Whether an act on this file is judged by a document's facts. */
export const needsFacts = ({ space }: FileKey, act: Act) =>
  space === DOCUMENTS && act !== "use" && act !== "program";

/** For a file of any space. An app judges its own people, and says so in their tickets. */
export function whyNotAct(
  caller: Caller,
  act: Act,
  file: FileKey,
  facts: Facts | undefined,
): Refusal | undefined {
  if (!mayEnter(caller, file.space)) return OTHERS_SPACE;
  if (caller.type === "app") return undefined;
  if (act === "program") {
    return forbidden("Only an app's key takes program locks, commits and announces.");
  }
  if (caller.type === "ticket") {
    if (!caller.fileIds.has(file.fileId)) return forbidden("The ticket does not cover this file.");
    if (caller.role === "viewer" && act !== "read") {
      return forbidden("A viewer's ticket only reads.");
    }
    return act === "break" && caller.role !== "admin" ? ONLY_ADMINS : undefined;
  }
  if (act === "break") {
    return caller.admin || may(caller.principals, facts).force ? undefined : ONLY_ADMINS;
  }
  if (!needsFacts(file, act)) return undefined;
  return whyNot(caller.principals, act === "edit" ? "edit" : "read", facts);
}
