import type { Element } from "@xmldom/xmldom";
import { lookup } from "mime-types";
import { httpDate } from "../api/conditions.ts";
import type { ShownLock } from "../documents/program-locks.ts";
import type { Described } from "../drives/describing.ts";
import { iso } from "../time.ts";
import { childOf, dav, keyOf, named, type Xml } from "./xml.ts";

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

/** The properties that we work out. Each is undefined for what does not have it. */
const LIVE = new Map<string, (of: Described, href: string, seconds: number) => Xml | undefined>([
  ["resourcetype", ({ file }) => dav("resourcetype", file ? undefined : dav("collection"))],
  ["displayname", ({ name }) => dav("displayname", name)],
  ["creationdate", ({ createdAt }) => dav("creationdate", `${iso(createdAt).slice(0, 19)}Z`)],
  ["getlastmodified", ({ modifiedAt }) => dav("getlastmodified", httpDate(modifiedAt))],
  ["getcontentlength", ({ file }) => file && dav("getcontentlength", String(file.size))],
  [
    "getcontenttype",
    ({ file, name }) => file && dav("getcontenttype", lookup(name) || "application/octet-stream"),
  ],
  ["getetag", ({ file }) => file && { key: "getetag", xml: `<D:getetag>${file.etag}</D:getetag>` }],
  [
    "supportedlock",
    ({ file }) => file && dav("supportedlock", dav("lockentry", ...exclusiveWrite())),
  ],
  ["lockdiscovery", ({ file, held }, href, seconds) => file && lockDiscovery(href, held, seconds)],
]);

export const isLive = (key: string) => LIVE.has(key);

/** Windows takes a megabyte for a folder's listing, so that holds only what it cannot do without. */
const LISTED = ["resourcetype", "creationdate", "getlastmodified", "getcontentlength", "getetag"];

export const propstat = (properties: Xml[], status: string) =>
  properties.length === 0
    ? undefined
    : dav("propstat", dav("prop", ...properties), dav("status", `HTTP/1.1 ${status}`));

/** Gives each resource's part of the answer to a PROPFIND, whose body is `propfind`. */
export function describer(propfind: Element | undefined, seconds: number) {
  const asked = [...(childOf(propfind, "prop")?.children ?? [])].map(keyOf);
  const onlyNames = childOf(propfind, "propname") !== undefined;

  return (href: string, described: Described, listed = false) => {
    const { stored, held } = described;
    const live = listed ? (held ? [...LISTED, "lockdiscovery"] : LISTED) : LIVE.keys();
    const [found, missing]: [Xml[], Xml[]] = [[], []];
    for (const key of asked.length > 0 ? asked : [...live, ...Object.keys(stored ?? {})]) {
      const xml = stored && Object.hasOwn(stored, key) ? stored[key] : undefined;
      const property = xml ? { key, xml } : LIVE.get(key)?.(described, href, seconds);
      if (property) found.push(onlyNames ? named(key) : property);
      else if (asked.length > 0) missing.push(named(key));
    }
    return dav(
      "response",
      dav("href", href),
      propstat(found, "200 OK"),
      propstat(missing, "404 Not Found"),
    );
  };
}
