import { all, attribute, child, create, isOn, runOf, valueOf, W } from "./xml.ts";

/** Corrects the formatting that docx-preview would get wrong, in any part. */
export function correctLooks(root: Element) {
  for (const properties of all(root, "rPr", W)) {
    // It knows no double strike, and "no underline" would undo a single one.
    const struck = ["strike", "dstrike"].some((name) => isOn(child(properties, name)));
    if (struck) properties.append(create("w:strike"));
    else if (child(properties, "u")) child(properties, "strike")?.remove();
  }
  for (const border of root.querySelectorAll(":is(tblBorders, tcBorders, pBdr) > *")) {
    if (!attribute(border, "color")) border.setAttributeNS(W, "w:color", "auto");
  }
  for (const spacing of all(root, "spacing", W)) {
    if (!attribute(spacing, "lineRule")) spacing.setAttributeNS(W, "w:lineRule", "auto");
  }
}

/** Has sheets end where Word's pages must, and sections inherit headers and footers as in Word. */
export function arrangeSheets(body: Element) {
  const ended = new Set<Element>();
  for (const end of all(body, "br", W).filter((one) => attribute(one, "type"))) {
    // Any other page break would be dropped, and the words around it joined.
    const paragraph = end.parentElement?.parentElement;
    if (paragraph?.parentElement === body && !ended.has(paragraph)) ended.add(paragraph);
    else end.removeAttributeNS(W, "type");
  }
  const margins = new Map<string, Element>();
  const sections = all(body, "sectPr", W).filter((one) => !one.closest("sectPrChange, pPrChange"));
  for (const [at, section] of sections.entries()) {
    for (const link of [...section.children].filter((one) => one.localName.endsWith("Reference"))) {
      margins.set(`${link.localName} ${attribute(link, "type") ?? ""}`, link);
      link.remove();
    }
    section.prepend(...[...margins.values()].map((link) => link.cloneNode()));
    const paragraph = section.closest("p");
    if (paragraph && !ended.has(paragraph) && valueOf(sections[at + 1], "type") !== "continuous") {
      paragraph.append(runOf(create("w:br", { type: "page" })));
    }
  }
}
