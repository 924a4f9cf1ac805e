// What every WebDAV request has, whether it is to an edit link or to a drive.
import type { Element } from "@xmldom/xmldom";
import express, { type Request, type RequestHandler, type Response } from "express";
import type { Refusal } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { isRefresh } from "../api/traffic.ts";
import type { Core } from "../core/core.ts";
import type { ShownLock, Terms } from "../documents/program-locks.ts";
import { invalid, isRefusal, refuse, tooLarge } from "../refusal.ts";
import { SECOND } from "../time.ts";
import { grantedSeconds } from "./headers.ts";
import { lockDiscovery } from "./properties.ts";
import { childOf, dav, readXml, writeXml, type Xml } from "./xml.ts";

export interface Exchange {
  core: Core;
  /** This node, as the one that expects the program's next refresh. */
  witness: string;
  request: Request;
  response: Response;
}

/** Gives the function that replies, so that a refusal can still be sent until the work is done. */
export type Reply = Promise<(() => unknown) | Refusal>;

const readText: RequestHandler = express.text({ limit: limits.xmlBytes, type: () => true });

export async function xmlBody({ request, response }: Exchange, rootName: string) {
  const error = await new Promise<unknown>((done) => {
    void readText(request, response, done);
  });
  if (error instanceof Error && "status" in error && error.status === 413) {
    refuse(tooLarge(`An XML body may have at most ${limits.xmlBytes} bytes.`, limits.xmlBytes));
  }
  if (error) refuse(invalid("body", "cannot be read"));
  return readXml((request.body as string | undefined) ?? "", rootName);
}

export const sendXml = (response: Response, status: number, root: Xml) =>
  response.status(status).type("application/xml").send(writeXml(root.xml));

export const asksShared = (lockinfo: Element | undefined) =>
  childOf(childOf(lockinfo, "lockscope"), "shared") !== undefined;

export const secondsFor = ({ core, request }: Exchange) =>
  grantedSeconds(request, core.settings.timeoutMs);

export function termsOf(exchange: Exchange, via: string): Terms {
  const { core, witness } = exchange;
  const refreshMs = secondsFor(exchange) * SECOND;
  return { ttlMs: Math.max(core.settings.timeoutMs, refreshMs), via, refreshMs, witness };
}

export function sendLock(exchange: Exchange, status: number, href: string, held: ShownLock) {
  const { request, response } = exchange;
  const seconds = Math.min(secondsFor(exchange), Math.floor(held.lock.ttlMs / SECOND));
  response.set("Timeout", `Second-${seconds}`);
  if (!isRefresh(request)) response.set("Lock-Token", `<${String(held.token)}>`);
  sendXml(response, status, dav("prop", lockDiscovery(href, held, seconds)));
}

/** Where WebDAV has a status of its own for a refusal. */
export function statusOf({ code }: Refusal, { method, body }: Request) {
  if (code !== "lock_lost" && code !== "stale_version") return undefined;
  if (method === "UNLOCK") return 409;
  // Given 412 for a new lock, LibreOffice takes it that there is no locking and lets its user type.
  return method === "LOCK" && body ? 423 : 412;
}

const NOT_ITS_FAULT: Refusal["code"][] = ["unavailable", "rate_limited", "internal"];

/** An answer that comes after the program has hung up is as good as none. */
export const weFailed = (response: Response, reply: unknown) =>
  response.closed || (isRefusal(reply) && NOT_ITS_FAULT.includes(reply.code));
