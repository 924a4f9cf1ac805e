import { httpDate, unmetCondition } from "../api/conditions.ts";
import { sendFile } from "../api/send-file.ts";
import { sendBody, withUpload } from "../api/transfers.ts";
import { copy } from "../commands/drives/copying.ts";
import * as drive from "../commands/drives/visits.ts";
import { nameKeyOf } from "../documents/names.ts";
import type { Terms } from "../documents/program-locks.ts";
import type { Described } from "../drives/describing.ts";
import { forbidden, invalid, isRefusal, refuse, unlessRefused } from "../refusal.ts";
import { digest } from "../secrets.ts";
import { asksShared, secondsFor, sendLock, sendXml, xmlBody } from "./exchange.ts";
import type { Exchange, Reply } from "./exchange.ts";
import { asUtf8 } from "./headers.ts";
import { describer, isLive, propstat } from "./properties.ts";
import { childOf, dav, keyOf, named, writeXml, written } from "./xml.ts";

interface Visit extends Exchange, drive.DriveVisit {
  /** The drive's own path on this server, and the address of what is asked for. Neither ends in a slash. */
  root: string;
  href: string;
  afterFailure: boolean;
}

type Method = (visit: Visit) => Reply;

/** The names below a drive's root in an address. macOS sends them decomposed. */
export function namesIn(address: string, root: string, field: string) {
  const at = `${address}/`.toLowerCase().indexOf(`${root.toLowerCase()}/`);
  if (at === -1) refuse(invalid(field, "must be on the same drive"));
  const parts = asUtf8(address.slice(at + root.length))
    .split("/")
    .filter(Boolean);
  return parts.map((part) => {
    let name = "";
    try {
      if (part.length < 4096) name = decodeURIComponent(part).normalize();
    } catch {
      refuse(invalid(field, "is not encoded as UTF-8"));
    }
    return /^\.{0,2}$|[/\\\p{Cc}]/u.test(name) || name.length > 255
      ? refuse(invalid(field, "has a part that is no file's name"))
      : name;
  });
}

const hrefOf = (href: string, { file }: Described) => (file ? href : `${href}/`);

const propfind: Method = async (visit) => {
  const { request, response, href } = visit;
  const describe = describer(await xmlBody(visit, "propfind"), secondsFor(visit));
  const depth = request.get("depth");
  const { self, inside } = await drive.describe(visit);
  const first = describe(hrefOf(href, self), self);
  if (!inside || depth === "0") return () => sendXml(response, 207, dav("multistatus", first));
  if (depth !== "1")
    return () => sendXml(response, 403, dav("error", dav("propfind-finite-depth")));
  const slices = inside;
  async function* parts() {
    yield writeXml("<D:multistatus>") + first.xml;
    for await (const slice of slices) {
      const described = slice.map((one) =>
        describe(hrefOf(`${href}/${encodeURIComponent(one.name)}`, one), one, true),
      );
      if (described.length > 0) yield described.map(({ xml }) => xml).join("");
    }
    yield "</D:multistatus>";
  }
  return () => sendBody(response.status(207).type("application/xml; charset=utf-8"), parts());
};

/** A version has its own time. Windows takes a refusal of these for a failed upload. */
const isOfWindows = (key: string) => /^Win32\w+ urn:schemas-microsoft-com:$/.test(key);

const proppatch: Method = async (visit) => {
  const update = (await xmlBody(visit, "propertyupdate")) ?? refuse(invalid("body", "is required"));
  const changes = [...update.children].flatMap((order) =>
    [...(childOf(order, "prop")?.children ?? [])].map((property) => ({
      key: keyOf(property),
      xml: keyOf(order) === "remove" ? undefined : written(property),
    })),
  );
  const keys = [...new Set(changes.map(({ key }) => key))];
  const ours = keys.filter(isLive);
  await drive.setProperties(
    visit,
    ours.length > 0 ? [] : changes.filter(({ key }) => !isOfWindows(key)),
  );
  const others = keys.filter((key) => !isLive(key)).map(named);
  const outcome = dav(
    "response",
    dav("href", visit.href),
    propstat(ours.map(named), "403 Forbidden"),
    propstat(others, ours.length > 0 ? "424 Failed Dependency" : "200 OK"),
  );
  return () => sendXml(visit.response, 207, dav("multistatus", outcome));
};

const get: Method = async (visit) => {
  const { request, response } = visit;
  const file = await drive.read(visit);
  if (!file) return () => response.end();
  const { modifiedAt } = file.download;
  const unmet = request.method === "GET" && unmetCondition(request, file.download);
  // Only a version's own tag or time shows that the client has it.
  const cached =
    unmet === "If-Modified-Since"
      ? request.get(unmet) === httpDate(Number(modifiedAt))
      : unmet === "If-None-Match" && request.get(unmet) !== "*";
  if (cached) await file.noteCached();
  return () => sendFile(response, file.download);
};

const done =
  ({ response }: Visit, created = false) =>
  () =>
    response.status(created ? 201 : 204).end();

const put: Method = async (visit) => {
  const { request, response } = visit;
  if (request.get("content-range")) return invalid("Content-Range", "send the whole file");
  // Finder streams, and may end the stream early in good order.
  const length = Number(request.get("x-expected-entity-length")) || undefined;
  const saved = await withUpload(request, (sent) => drive.put(visit, sent, length));
  if (isRefusal(saved)) return saved;
  if (saved.etag) response.set("ETag", saved.etag);
  return done(visit, saved.created);
};

const mkcol: Method = async (visit) => {
  if (Number(visit.request.get("content-length")))
    return invalid("Content-Type", "MKCOL takes no body");
  await drive.makeFolder(visit);
  return done(visit, true);
};

const erase: Method = async (visit) => {
  unlessRefused(await drive.erase(visit, visit.afterFailure));
  return done(visit);
};

const moveOrCopy: Method = async (visit) => {
  const { request, root, path } = visit;
  const to = namesIn(request.get("destination") ?? "", root, "Destination");
  // macOS sends none.
  const overwrite = request.get("overwrite")?.toUpperCase() !== "F";
  const [source = "", target = ""] = [path, to].map((names) => `${["", ...names].join("/")}/`);
  const [a, b] = [nameKeyOf(source), nameKeyOf(target)];
  const changesCase = request.method === "MOVE" && a === b && source !== target;
  if (!changesCase && (a.startsWith(b) || b.startsWith(a))) {
    return forbidden("The source and the destination are the same, or one is inside the other.");
  }
  const outcome = await (request.method === "MOVE"
    ? drive.move(visit, to, overwrite)
    : copy(visit, to, overwrite, request.get("depth") !== "0"));
  return isRefusal(outcome) ? outcome : done(visit, outcome.created || changesCase);
};

const lock: Method = async (visit) => {
  const terms = visit.asked.terms as Terms;
  const lockinfo = await xmlBody(visit, "lockinfo");
  if (asksShared(lockinfo)) return forbidden("A lock must be exclusive: a file has one holder.");
  const owner = digest(`${terms.via} ${childOf(lockinfo, "owner")?.textContent ?? ""}`);
  const held = await (lockinfo ? drive.lock(visit, owner, terms) : drive.refresh(visit, terms));
  if (isRefusal(held)) return held;
  return () => sendLock(visit, "created" in held && held.created ? 201 : 200, visit.href, held);
};

const unlock: Method = async (visit) => {
  unlessRefused(await drive.unlock(visit));
  return done(visit);
};

export const driveMethods = new Map(
  Object.entries({
    GET: get,
    HEAD: get,
    PROPFIND: propfind,
    PROPPATCH: proppatch,
    PUT: put,
    MKCOL: mkcol,
    DELETE: erase,
    COPY: moveOrCopy,
    MOVE: moveOrCopy,
    LOCK: lock,
    UNLOCK: unlock,
  }),
);
