export const W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
export const MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math";

type Maybe = Element | null | undefined;

// Programs choose their own prefixes, so everything here goes by local names.

export function childrenOf(parent: Maybe) {
  const children: Element[] = [];
  for (let one = parent?.firstElementChild; one; one = one.nextElementSibling) children.push(one);
  return children;
}

export const child = (parent: Maybe, name: string) =>
  childrenOf(parent).find(({ localName }) => localName === name);

export const all = (parent: Maybe, name: string, namespace = "*") => [
  ...(parent?.getElementsByTagNameNS(namespace, name) ?? []),
];

export const attribute = (element: Maybe, name: string) =>
  [...(element?.attributes ?? [])].find(({ localName }) => localName === name)?.value;

export const valueOf = (parent: Maybe, name: string) => attribute(child(parent, name), "val");

/** A switch is on by being there, unless its value says otherwise. */
export const isOn = (element: Maybe) =>
  Boolean(element) && !/^(0|false|off)$/.test(attribute(element, "val") ?? "");

const factory = document.implementation.createDocument(null, null);

/** An element such as "w:p" or "m:e". */
export function create(
  name: string,
  attributes: Record<string, string> = {},
  inside: (Node | string)[] = [],
) {
  const [prefix, namespace] = name.startsWith("m:") ? ["m", MATH] : ["w", W];
  const element = factory.createElementNS(namespace, name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttributeNS(namespace, `${prefix}:${key}`, value);
  }
  return fill(element, inside);
}

/** One by one, since a long document has more blocks than a call takes arguments. */
export function fill(element: Element, inside: (Node | string)[]) {
  element.replaceChildren();
  for (const node of inside) element.append(node);
  return element;
}

/** A run that looks as these properties say. */
export const runOf = (content: Element | string, properties?: Element) =>
  create("w:r", {}, [
    properties?.cloneNode(true) ?? "",
    typeof content === "string" ? create("w:t", {}, [content]) : content,
  ]);

export const isProperties = ({ localName }: Element) => /Pr(Ex)?$|^tblGrid$/.test(localName);
