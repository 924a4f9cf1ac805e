import { Router, type Request, type Response } from "express";
import type { Refusal } from "../../client/protocol/index.ts";
import { sendRefusal } from "../api/http-call.ts";
import { currentFile, lockSeen, openSitting } from "../commands/documents/wopi-sitting.ts";
import { findProbe, noteHeard, PROBE } from "../commands/documents/wopi.ts";
import { answer } from "../commands/run.ts";
import type { Core } from "../core/core.ts";
import { LINK_ENDED } from "../documents/edit-links.ts";
import { documentIdIn } from "../documents/wopi-links.ts";
import { invalid, isRefusal, notFound, refuse, Refused, unauthenticated } from "../refusal.ts";
import { IN_USE, operations, type Visit } from "./operations.ts";
import { whyUnproven } from "./proof.ts";

const BAD_TOKEN = unauthenticated("This access token has ended, or is for another file.");

/** What makes Collabora offer to load the newer version. Its Overwrite is refused like any other save. */
const CHANGED = { COOLStatusCode: 1010, LOOLStatusCode: 1010 };

function accessTokenOf({ query, headers }: Request) {
  const token = query.access_token ?? /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
  return typeof token === "string" ? token : refuse(BAD_TOKEN);
}

function asBadToken(error: unknown): never {
  throw error instanceof Refused && error.refusal === LINK_ENDED ? new Refused(BAD_TOKEN) : error;
}

/** WOPI has one status for every conflict, and one for all that a person may not do. */
async function sendWopiRefusal({ core, link, request, response }: Visit, refusal: Refusal) {
  const { code, detail } = refusal;
  if (code !== "locked" && code !== "lock_lost" && code !== "stale_version") {
    const tooLargeToGet = code === "too_large" && request.method === "GET";
    sendRefusal(response, refusal, code === "forbidden" ? 404 : tooLargeToGet ? 412 : undefined);
    return;
  }
  const lockId = await lockSeen(core, link);
  // A header is ASCII, which people's names are not.
  const reasons = { locked: IN_USE, lock_lost: detail, stale_version: "There is a newer version." };
  response.set({ "X-WOPI-Lock": lockId ?? "", "X-WOPI-LockFailureReason": reasons[code] });
  const changed = (await currentFile(core, link)).version !== link.version;
  sendRefusal(response, { ...refusal, ...(changed && CHANGED) }, 409);
}

/** WOPI at `/wopi/files/<id>`, if there is an editor. */
export function wopiRoutes(core: Core): Router {
  const { editor, log } = core;
  const router = Router();
  if (!editor) return router;

  const serve =
    (target: keyof typeof operations) =>
    async (request: Request<{ fileId: string }>, response: Response) => {
      response.set({ "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff" });
      const { fileId } = request.params;
      const accessToken = accessTokenOf(request);
      const unproven = ({ callbackUrl }: { callbackUrl: string }) =>
        whyUnproven(core, editor, { request, accessToken, callbackUrl });

      if (fileId.startsWith(PROBE)) {
        const probe = await findProbe(core, accessToken).catch(asBadToken);
        await noteHeard(core, accessToken, await unproven(probe));
        refuse(notFound("The check's call has arrived. It has no file."));
      }
      const link = await openSitting(core, accessToken).catch(asBadToken);
      if (documentIdIn(fileId) !== link.documentId) refuse(BAD_TOKEN);
      const problem = await unproven(link.wopi);
      if (problem) {
        log.warn({ problem }, "A WOPI call was refused");
        refuse({ ok: false, code: "internal", detail: problem });
      }

      const override = request.get("x-wopi-override") ?? "";
      const name = request.method === "POST" ? override.replace(/^GET$/, "") : "GET";
      const operation = operations[target].get(name);
      if (!operation) {
        sendRefusal(response, invalid("X-WOPI-Override", "is not supported"), 501);
        return;
      }
      const visit = { core, link, request, response };
      const metric = `wopi.${target}.${name.toLowerCase()}`;
      const reply = await answer({ core, caller: link.caller }, metric, () => operation(visit));
      await (isRefusal(reply) ? sendWopiRefusal(visit, reply) : reply());
    };

  router.route("/wopi/files/:fileId").get(serve("file")).post(serve("file"));
  router.route("/wopi/files/:fileId/contents").get(serve("contents")).post(serve("contents"));
  return router.use("/wopi", () => refuse(notFound("There is no such WOPI endpoint.")));
}
