import { Router, type Request } from "express";
import type { Refusal } from "../../client/protocol/index.ts";
import { sendRefusal } from "../api/http-call.ts";
import { isRefresh } from "../api/traffic.ts";
import type { Core } from "../core/core.ts";
import { openLink } from "../commands/documents/edit-links.ts";
import { answer } from "../commands/run.ts";
import { isDatabaseFault } from "../db/faults.ts";
import type { MissedRefreshes } from "../documents/missed-refreshes.ts";
import { forbidden, isRefusal, notFound, refuse } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { fileMethods, folderMethods } from "./methods.ts";

const allowed = (methods: Map<string, unknown>) => ["OPTIONS", ...methods.keys()].join(", ");

const NOT_ITS_FAULT: Refusal["code"][] = ["unavailable", "rate_limited", "internal"];

/** Where WebDAV has a status of its own for a refusal. */
function statusOf({ code }: Refusal, { method, body }: Request) {
  if (code !== "lock_lost" && code !== "stale_version") return undefined;
  if (method === "UNLOCK") return 409;
  // Given 412 for a new lock, LibreOffice takes it that there is no locking and lets its user type.
  return method === "LOCK" && body ? 423 : 412;
}

/** WebDAV class 2 at `/dav/<secret>/<name>`: each edit link is a folder that holds one file. */
export function davRoutes(core: Core, missed: MissedRefreshes): Router {
  const basePath = core.settings.publicUrl?.pathname ?? "/";
  const router = Router();

  router.use("/dav", (request, response, next) => {
    response.set({
      DAV: "1, 2",
      // Without it Microsoft Office opens the file read-only.
      "MS-Author-Via": "DAV",
      "Cache-Control": "no-store",
      "Referrer-Policy": "no-referrer",
      "X-Content-Type-Options": "nosniff",
    });
    // Office asks the folder what it may do with the file.
    if (request.method === "OPTIONS") response.set("Allow", allowed(fileMethods)).end();
    else next();
  });

  router.all("/dav/:secret{/:name}", async (request, response) => {
    const { secret, name } = request.params;
    const failed = () => {
      if (isRefresh(request)) missed.noteFailure(digest(secret));
    };
    await missed.catchUp();
    const link = await openLink(core, secret).catch((error: unknown) => {
      if (isDatabaseFault(error)) failed();
      throw error;
    });
    const methods = name === undefined ? folderMethods : fileMethods;
    const method = methods.get(request.method);
    if (!method) {
      const refusal = forbidden(`An edit link does not take ${request.method}.`);
      sendRefusal(response.set("Allow", allowed(methods)), refusal, 405);
      return;
    }
    // Programs try to put lock files and backups beside the document. None may become a version.
    if (name !== undefined && name.normalize() !== link.name) {
      const detail = "An edit link holds one document, under one name.";
      refuse(/^(PUT|LOCK)$/.test(request.method) ? forbidden(detail) : notFound(detail));
    }

    const folderHref = `${basePath}dav/${secret}/`;
    const fileHref = folderHref + encodeURIComponent(link.name);
    const reply = await answer(
      { core, caller: link.caller },
      `dav.${request.method.toLowerCase()}`,
      () =>
        method({ core, link, witness: missed.witness, request, response, folderHref, fileHref }),
    );
    // An answer that comes after the program has hung up is as good as none.
    if (response.closed || (isRefusal(reply) && NOT_ITS_FAULT.includes(reply.code))) failed();
    if (isRefusal(reply)) sendRefusal(response, reply, statusOf(reply, request));
    else await reply();
  });

  return router.use("/dav", () => refuse(notFound("This is not an edit link.")));
}
