import { isRemoved } from "../../../../client/protocol/reading-text.ts";
import type { Change } from "../../../../client/protocol/reading.ts";
import { looksOf } from "../changes.ts";
import { changeIn, changeOf } from "./changes.ts";
import { html } from "./marks.ts";
import type { Part } from "./package.ts";
import type { Painting } from "./painting.ts";
import { blocksElement, commentElement } from "./plain-elements.tsx";
import { followRuns, type Line } from "./runs.ts";
import { all, attribute, child, childrenOf, create, fill, isProperties, runOf, W } from "./xml.ts";

/** Word reads the first of its choices that it knows. Of the newer ones, only shapes say more than their fallback. */
function chooseAlternatives(root: Element) {
  for (const choices of all(root, "AlternateContent")) {
    const [choice, fallback] = [child(choices, "Choice"), child(choices, "Fallback")];
    const known = /\b(wps|wpg|wpc|w14|wp14|v)\b/.test(attribute(choice, "Requires") ?? "");
    choices.replaceWith(...((known ? choice : (fallback ?? choice))?.children ?? []));
  }
}

/**
 * Rewrites the body, a header or the notes as plain paragraphs, tables and runs. docx-preview
 * skips every element that it does not know. This looks inside every element that it does not know.
 */
export function simplifyPart(root: Element, part: Part, painting: Painting) {
  const { marks, paragraphs, sources, noteLabels, comments } = painting;
  const indexes = new Map(all(root, "p", W).map((element, index) => [element, index]));
  let runs = followRuns(part, painting, "");

  function story(parent: Element, change?: Change) {
    const outer = runs;
    runs = followRuns(
      part,
      painting,
      noteLabels.get(parent.localName + (attribute(parent, "id") ?? "")) ?? "",
    );
    const content = blocks(parent, change);
    runs = outer;
    return content;
  }

  /** In the flow of the text, where a box can neither cover words nor cut its own off. */
  function box(content: Element, change?: Change) {
    const inside = story(content, change);
    if (inside.length === 0) return [];
    const mark = create("w:p", {}, [
      marks.at((place) => {
        place.closest("table")?.classList.add("box");
        place.closest("p")?.remove();
      }),
    ]);
    return [create("w:tbl", {}, [create("w:tr", {}, [create("w:tc", {}, [...inside, mark])])])];
  }

  function paragraph(element: Element, around?: Change) {
    const read = paragraphs.get(`${part.path}#${indexes.get(element)}`);
    const forms = read?.runs.flatMap(({ role, text }) => (role === "form" ? text : [])) ?? [];
    const line: Line = { forms, boxes: [], sources: [], comments: [] };
    const properties = child(element, "pPr");
    const markLooks = child(properties, "rPr");
    let content = runs.inlines(element, line);

    const ending = changeIn(markLooks);
    if (read?.label) {
      const label = marks.wrap(
        () => html("bdi", isRemoved({ change: ending }) ? "label change deleted" : "label"),
        [runOf(read.label, markLooks)],
      );
      const start = content.findIndex((one) => attribute(child(one, "br"), "type") !== "page");
      content.splice(Math.max(0, start), 0, label);
    }
    if (ending) content.push(marks.change(ending, [marks.wrap(() => html("small", "aside", "¶"))]));
    if (around) content = [marks.change(around, content)];
    const notes = line.comments.flatMap((id) => comments.get(id) ?? []);
    for (const { id } of notes) comments.delete(id);
    const drawn = line.sources
      .map((source) => sources.get(source))
      .filter((one) => one !== undefined);
    if (notes.length + drawn.length > 0) {
      const following = () => [
        ...drawn.map((one) => blocksElement(one)),
        ...notes.map(commentElement),
      ];
      content.push(marks.at((place) => place.closest("p")?.after(...following())));
    }
    return [
      fill(element, [properties ?? "", ...content]),
      ...line.boxes.flatMap((one) => box(one, around)),
    ];
  }

  function insertedFile(element: Element) {
    const words = sources.get(part.linked(attribute(element, "id")));
    const content = words
      ? marks.at((place) => place.closest("p")?.replaceWith(blocksElement(words)))
      : marks.gap("embedded");
    return create("w:p", {}, [content]);
  }

  /** Its rows or cells, out of whatever wraps them. */
  const within = (parent: Element, name: string): Element[] =>
    childrenOf(parent).flatMap((element) =>
      element.localName === name ? [element] : within(element, name),
    );

  function table(element: Element) {
    const refill = (parent: Element, content: Element[]) =>
      fill(parent, [...childrenOf(parent).filter(isProperties), ...content]);
    const rows = within(element, "tr").map((row) => {
      const cells = within(row, "tc").map((cell) => {
        const content = blocks(cell);
        const change = changeIn(child(row, "trPr")) ?? changeIn(child(cell, "tcPr"));
        if (change) {
          const { className, title } = looksOf(change);
          content[0]?.append(
            marks.at((place) => Object.assign(place.closest("td") ?? {}, { className, title })),
          );
        }
        return refill(cell, content);
      });
      return refill(row, cells);
    });
    return refill(element, rows);
  }

  function blocks(parent: Element, around?: Change): Element[] {
    return childrenOf(parent).flatMap((element) => {
      const name = element.localName;
      if (name === "p") return paragraph(element, around);
      if (name === "tbl") return [table(element)];
      if (name === "altChunk") return [insertedFile(element)];
      if (/^(r|oMath|oMathPara)$/.test(name))
        return paragraph(create("w:p", {}, [element]), around);
      runs.followComments(element);
      return isProperties(element) ? [] : blocks(element, changeOf(element) ?? around);
    });
  }

  chooseAlternatives(root);
  const notes = /^(foot|end)notes$/.test(root.localName);
  for (const parent of notes ? childrenOf(root) : [child(root, "body") ?? root]) {
    fill(parent, [...story(parent), child(parent, "sectPr") ?? ""]);
  }
}
