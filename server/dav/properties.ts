import type { Element } from "@xmldom/xmldom";
import { lookup } from "mime-types";
import { httpDate } from "../api/conditions.ts";
import type { LinkedFile, ShownLock } from "../commands/documents/edit-links.ts";
import { iso } from "../time.ts";
import { childOf, dav, DAV, namesake } from "./xml.ts";

const exclusiveWrite = () => [dav("lockscope", dav("exclusive")), dav("locktype", dav("write"))];

/** Programs show `owner` as "locked by", so it is the holder's name and not what a program sent. */
export const lockDiscovery = (href: string, shown: ShownLock | undefined, seconds: number) =>
  dav(
    "lockdiscovery",
    shown &&
      dav(
        "activelock",
        ...exclusiveWrite(),
        dav("depth", "0"),
        dav("owner", shown.lock.userName),
        dav("timeout", `Second-${seconds}`),
        shown.token && dav("locktoken", dav("href", shown.token)),
        dav("lockroot", dav("href", href)),
      ),
  );

const dates = (file: LinkedFile) => [
  dav("creationdate", iso(file.createdAt).replace(/\.\d+/, "")),
  dav("getlastmodified", httpDate(file.modifiedAt)),
];

export const folderProperties = (file: LinkedFile) => [
  dav("resourcetype", dav("collection")),
  dav("displayname", "Doorplate"),
  ...dates(file),
];

export const fileProperties = (file: LinkedFile, discovery: Element) => [
  dav("resourcetype"),
  dav("displayname", file.name),
  ...dates(file),
  dav("getcontentlength", String(file.size)),
  dav("getcontenttype", lookup(file.name) || "application/octet-stream"),
  dav("getetag", file.etag),
  dav("supportedlock", dav("lockentry", ...exclusiveWrite())),
  discovery,
];

const propstat = (properties: Element[], status: string) =>
  properties.length === 0
    ? undefined
    : dav("propstat", dav("prop", ...properties), dav("status", `HTTP/1.1 ${status}`));

/** One resource's part of the answer to a PROPFIND, whose body is `propfind`. */
export function describe(href: string, properties: Element[], propfind: Element | undefined) {
  const all = childOf(propfind, "propname") ? properties.map(namesake) : properties;
  const asked = [...(childOf(propfind, "prop")?.children ?? [])];
  const same = (wanted: Element, own: Element) =>
    wanted.namespaceURI === DAV && wanted.localName === own.localName;
  const found = asked.length ? all.filter((own) => asked.some((each) => same(each, own))) : all;
  const missing = asked.filter((each) => !all.some((own) => same(each, own)));
  return dav(
    "response",
    dav("href", href),
    propstat(found, "200 OK"),
    propstat(missing.map(namesake), "404 Not Found"),
  );
}
