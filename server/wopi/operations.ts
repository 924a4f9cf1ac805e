import type { Request, Response } from "express";
import type { Refusal } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { sendFile } from "../api/send-file.ts";
import { withUpload } from "../api/transfers.ts";
import * as sitting from "../commands/documents/wopi-sitting.ts";
import type { Core } from "../core/core.ts";
import type { WopiLink } from "../documents/wopi-links.ts";
import { invalid, isRefusal, refuse, tooLarge, unlessRefused } from "../refusal.ts";
import { iso } from "../time.ts";

export interface Visit {
  core: Core;
  link: WopiLink;
  request: Request;
  response: Response;
}

/** Gives the function that replies, so that a refusal can still be sent until the work is done. */
type Operation = (visit: Visit) => Promise<(() => unknown) | Refusal>;

function lockIdIn(request: Request, header = "X-WOPI-Lock") {
  const lockId = request.get(header) ?? "";
  return lockId.length <= limits.wopiLockIdLength && /^[ -~]+$/.test(lockId)
    ? lockId
    : refuse(invalid(header, `must be 1 to ${limits.wopiLockIdLength} ASCII characters`));
}

const withVersion = (response: Response, { version }: { version: number }) =>
  response.set("X-WOPI-ItemVersion", String(version));

const checkFileInfo: Operation = async ({ core, link, response }) => {
  const file = await sitting.currentFile(core, link);
  const writes = (await sitting.standingOf(core, link)).state !== "barred";
  return () =>
    withVersion(response, file).json({
      BaseFileName: file.name,
      Size: file.size,
      Version: String(file.version),
      LastModifiedTime: iso(file.modifiedAt),
      OwnerId: file.ownerId,
      UserId: link.personId,
      UserFriendlyName: link.caller.userName,
      UserCanWrite: writes,
      UserCanReview: writes,
      ReadOnly: !writes,
      UserCanNotWriteRelative: true,
      UserCanRename: false,
      SupportsRename: false,
      SupportsUpdate: true,
      SupportsReviewing: true,
      SupportsLocks: true,
      SupportsGetLock: true,
      SupportsExtendedLockLength: true,
      PostMessageOrigin: link.wopi.pageOrigin,
      ClosePostMessage: writes,
    });
};

const getFile: Operation = async ({ core, link, request, response }) => {
  const file = await sitting.currentFile(core, link);
  const most = Number(request.get("x-wopi-maxexpectedsize") || Infinity);
  if (file.size > most) return tooLarge(`The file has ${file.size} bytes.`, most);
  return () => sendFile(withVersion(response, file), file);
};

const putFile: Operation = async ({ core, link, request, response }) => {
  const lockId = request.get("x-wopi-lock");
  const saved = await withUpload(request, (sent) => sitting.put(core, link, lockId, sent));
  if (isRefusal(saved)) return saved;
  return () => withVersion(response, saved).json({ LastModifiedTime: iso(saved.modifiedAt) });
};

const locking =
  (change: typeof sitting.lock): Operation =>
  async ({ core, link, request, response }) => {
    const file = unlessRefused(await change(core, link, lockIdIn(request)));
    return () => withVersion(response, file).end();
  };

const lockOrRelock: Operation = (visit) => {
  if (!visit.request.get("x-wopi-oldlock")) return locking(sitting.lock)(visit);
  const oldId = lockIdIn(visit.request, "X-WOPI-OldLock");
  return locking((core, link, newId) => sitting.refresh(core, link, oldId, newId))(visit);
};

const getLock: Operation = async ({ core, link, response }) => {
  const lockId = await sitting.lockSeen(core, link);
  if (lockId === null) response.status(409).set("X-WOPI-LockFailureReason", IN_USE);
  return () => response.set("X-WOPI-Lock", lockId ?? "").end();
};

export const IN_USE = "The file is in use. Its page in Doorplate says by whom.";

/** By what a request is for, and then its `X-WOPI-Override`, or GET. */
export const operations = {
  file: new Map(
    Object.entries({
      GET: checkFileInfo,
      LOCK: lockOrRelock,
      REFRESH_LOCK: locking(sitting.refresh),
      UNLOCK: locking(sitting.unlock),
      GET_LOCK: getLock,
    }),
  ),
  contents: new Map(Object.entries({ GET: getFile, PUT: putFile })),
};
