// A browser editor's access token is an edit link by another protocol: it has the same sitting,
// and ends when a link would.
import { limits } from "../../client/protocol/limits.ts";
import type { PersonCaller } from "../accounts/callers.ts";
import type { Db } from "../db/database.ts";
import type { View, Write } from "../journal/write.ts";
import { tokensOf, type LockRow } from "../locks/record.ts";
import type { EditorOpening } from "../locks/rules/browser-editor.ts";
import { refuse } from "../refusal.ts";
import { digest, newSecret } from "../secrets.ts";
import { findLink, LINK_ENDED, openingOf, storeLink, type Link } from "./edit-links.ts";
import type { StoredDocument } from "./rows.ts";

/** No digest has a colon, so a token opens no WebDAV address, and such an address is no token. */
const idOf = (accessToken: string) => `wopi:${digest(accessToken)}`;

interface Terms {
  callbackUrl: string;
  pageOrigin: string;
  viewOnly: boolean;
  replaces: number | undefined;
}

/** Every look at a page may make one, and they must not crowd out the links that can edit. */
async function dropOldViews({ db }: Write, personId: string) {
  const old = await db.editLink.findMany({
    where: { personId, wopi: { isNot: null }, sitting: { ended: true, holds: 0 } },
    orderBy: { expiresAt: "desc" },
    skip: limits.wopiViewsPerPerson - 1,
  });
  await db.editLink.deleteMany({ where: { id: { in: old.map(({ id }) => id) } } });
}

export async function createWopiLink(
  write: Write,
  who: PersonCaller,
  document: StoredDocument,
  { viewOnly, ...terms }: Terms,
) {
  if (viewOnly) await dropOldViews(write, who.userId);
  const accessToken = newSecret();
  const id = idOf(accessToken);
  const expiresAt = await storeLink(write, who, document, { id, name: "", ended: viewOnly });
  await write.db.wopiLink.create({ data: { ...terms, linkId: id, openedOn: document.version } });
  // An editor keeps a session, a cache and any refused save under the file's id. With an id for each
  // sitting, no reader joins the holder's session, and no opening is shown another's leftovers.
  const fileId = `${document.id}_${digest(id).slice(0, 16)}`;
  const wopiSrc = `${terms.callbackUrl}wopi/files/${fileId}`;
  return { accessToken, accessTokenTtl: expiresAt, wopiSrc };
}

export const documentIdIn = (fileId: string) => fileId.split("_")[0];

export async function withWopi({ db }: View, link: Link) {
  const wopi = await db.wopiLink.findUnique({ where: { linkId: link.id } });
  return wopi ? { ...link, wopi } : refuse(LINK_ENDED);
}

export type WopiLink = Awaited<ReturnType<typeof withWopi>>;

export const findWopiLink = async (view: View, accessToken: string) =>
  withWopi(view, await findLink(view, accessToken, idOf(accessToken)));

export function editorOpeningOf(link: WopiLink): EditorOpening {
  const { lockId, replaces } = link.wopi;
  return { ...openingOf(link), lockId, replaces: replaces === null ? null : Number(replaces) };
}

/** Notes the editor's name for the hold that this token has. */
export async function nameHold({ db }: Write, { id }: Link, token: string, lockId: string) {
  await db.wopiLink.update({ where: { linkId: id }, data: { token, lockId, replaces: null } });
}

/** Null for a lock that is no browser editor's. */
export async function lockIdOf(db: Db, lock: LockRow) {
  const holder = await db.wopiLink.findFirst({ where: { token: { in: tokensOf(lock) } } });
  return holder?.lockId ?? null;
}
