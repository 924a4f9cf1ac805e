import type { Element } from "@xmldom/xmldom";
import express, { type Request, type RequestHandler, type Response } from "express";
import type { Refusal } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { unmetTag } from "../api/conditions.ts";
import { sendFile } from "../api/send-file.ts";
import { withUpload } from "../api/transfers.ts";
import type { Core } from "../core/core.ts";
import * as linked from "../commands/documents/edit-links.ts";
import type { Link } from "../documents/edit-links.ts";
import { invalid, isRefusal, refuse, tooLarge, unlessRefused } from "../refusal.ts";
import { SECOND } from "../time.ts";
import { grantedSeconds, programOf, shownTokens } from "./headers.ts";
import { describe, fileProperties, folderProperties, lockDiscovery } from "./properties.ts";
import { childOf, dav, readXml, writeXml } from "./xml.ts";

/** A request to a link's folder, or to the one file in it. */
export interface Visit {
  core: Core;
  link: Link;
  /** This node, as the one that expects the program's next refresh. */
  witness: string;
  request: Request;
  response: Response;
  folderHref: string;
  fileHref: string;
}

/** Gives the function that replies, so that a refusal can still be sent until the work is done. */
type Method = (visit: Visit) => Promise<(() => unknown) | Refusal>;

const readText: RequestHandler = express.text({ limit: limits.xmlBytes, type: () => true });

async function xmlBody({ request, response }: Visit, rootName: string) {
  const error = await new Promise<unknown>((done) => {
    void readText(request, response, done);
  });
  if (error instanceof Error && "status" in error && error.status === 413) {
    refuse(tooLarge(`An XML body may have at most ${limits.xmlBytes} bytes.`, limits.xmlBytes));
  }
  if (error) refuse(invalid("body", "cannot be read"));
  return readXml((request.body as string | undefined) ?? "", rootName);
}

const sendXml = (response: Response, status: number, root: Element) =>
  response.status(status).type("application/xml").send(writeXml(root));

const propfind =
  (target: "folder" | "file"): Method =>
  async (visit) => {
    const { core, link, request, response, folderHref, fileHref } = visit;
    const asked = await xmlBody(visit, "propfind");
    const file = await linked.describeLinked(core, link);
    const parts = target === "folder" ? [describe(folderHref, folderProperties(file), asked)] : [];
    if (target === "file" || request.get("depth") !== "0") {
      const seconds = grantedSeconds(request, core.settings.timeoutMs);
      const discovery = lockDiscovery(fileHref, await linked.lockSeenBy(core, link, file), seconds);
      parts.push(describe(fileHref, fileProperties(file, discovery), asked));
    }
    return () => sendXml(response, 207, dav("multistatus", ...parts));
  };

const get: Method = async ({ core, link, request, response }) => {
  const file = await (request.method === "HEAD" ? linked.describeLinked : linked.readLinked)(
    core,
    link,
  );
  return () => sendFile(response, file);
};

const put: Method = async ({ core, link, request, response }) => {
  if (request.get("content-range")) return invalid("Content-Range", "send the whole file");
  const conditions = {
    shownTokens: shownTokens(request),
    expects: (etag: string) => !unmetTag(request, etag),
  };
  const saved = await withUpload(request, (sent) =>
    linked.saveLinked(core, link, conditions, sent),
  );
  if (isRefusal(saved)) return saved;
  return () => response.status(204).set("ETag", saved.etag).end();
};

const lock: Method = async (visit) => {
  const { core, link, witness, request, response, fileHref } = visit;
  const { timeoutMs } = core.settings;
  const lockinfo = await xmlBody(visit, "lockinfo");
  if (childOf(childOf(lockinfo, "lockscope"), "shared")) {
    return invalid("lockscope", "must be exclusive");
  }
  const wanted = grantedSeconds(request, timeoutMs);
  const refreshMs = wanted * SECOND;
  const terms = {
    ttlMs: Math.max(timeoutMs, refreshMs),
    via: programOf(request),
    refreshMs,
    witness,
  };
  const held = await (lockinfo
    ? linked.lockLinked(core, link, terms)
    : linked.refreshLinked(core, link, shownTokens(request), terms));
  if (isRefusal(held)) return held;

  const seconds = Math.min(wanted, Math.floor(held.lock.ttlMs / SECOND));
  response.set("Timeout", `Second-${seconds}`);
  if (lockinfo) response.set("Lock-Token", `<${String(held.token)}>`);
  return () => sendXml(response, 200, dav("prop", lockDiscovery(fileHref, held, seconds)));
};

const unlock: Method = async ({ core, link, request, response }) => {
  unlessRefused(await linked.unlockLinked(core, link, shownTokens(request)));
  return () => response.status(204).end();
};

const emptyPage: Method = ({ response }) => Promise.resolve(() => response.end());

export const folderMethods = new Map(
  Object.entries({ GET: emptyPage, HEAD: emptyPage, PROPFIND: propfind("folder") }),
);

export const fileMethods = new Map(
  Object.entries({
    GET: get,
    HEAD: get,
    PROPFIND: propfind("file"),
    PUT: put,
    LOCK: lock,
    UNLOCK: unlock,
  }),
);
