import {
  DOMImplementation,
  DOMParser,
  onWarningStopParsing,
  XMLSerializer,
  type Element,
} from "@xmldom/xmldom";
import { invalid, refuse } from "../refusal.ts";

export const DAV = "DAV:";

const factory = new DOMImplementation().createDocument(null, "");

/** An element of WebDAV's namespace. LibreOffice reads it only under a prefix. */
export function dav(name: string, ...children: (Element | string | undefined)[]): Element {
  const element = factory.createElementNS(DAV, `D:${name}`);
  for (const child of children) {
    if (child === undefined) continue;
    element.appendChild(typeof child === "string" ? factory.createTextNode(child) : child);
  }
  return element;
}

/** An empty element with the name of one that a program sent. */
export const namesake = ({ namespaceURI, localName }: Element) =>
  namespaceURI === DAV
    ? dav(String(localName))
    : factory.createElementNS(namespaceURI, String(localName));

export const writeXml = (root: Element) =>
  `<?xml version="1.0" encoding="utf-8"?>\n${new XMLSerializer().serializeToString(root)}`;

export const childOf = (parent: Element | undefined, name: string) =>
  [...(parent?.children ?? [])].find((child) => isDav(child, name));

const isDav = (element: Element, name: string) =>
  element.namespaceURI === DAV && element.localName === name;

/** A request's body, which must be empty or the named element. */
export function readXml(text: string, rootName: string): Element | undefined {
  if (text.trim() === "") return undefined;
  if (/<!(DOCTYPE|ENTITY)/i.test(text)) refuse(invalid("body", "must not declare entities"));
  let root: Element | null;
  try {
    const parser = new DOMParser({ onError: onWarningStopParsing });
    root = parser.parseFromString(text, "text/xml").documentElement;
  } catch {
    refuse(invalid("body", "is not well-formed XML"));
  }
  return root && isDav(root, rootName) ? root : refuse(invalid("body", `must be a ${rootName}`));
}
