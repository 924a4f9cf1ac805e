import { Fields } from "../../../../client/protocol/word-fields.ts";
import { inFont } from "../../../../client/protocol/word-symbols.ts";
import { t } from "../strings.ts";
import { authorOf, changeOf } from "./changes.ts";
import { simplifyDrawing } from "./drawings.ts";
import { simplifyEquation } from "./equations.ts";
import { html } from "./marks.ts";
import type { Part } from "./package.ts";
import type { Painting } from "./painting.ts";
import { attribute, child, childrenOf, create, isOn, isProperties, runOf } from "./xml.ts";

/** The paragraph that is being rewritten. */
export interface Line {
  /** The values of its check boxes and drop-down lists that are still to come. */
  forms: string[];
  /** What is to follow it: text boxes, the parts of charts, and the ids of comments. */
  boxes: Element[];
  sources: string[];
  comments: string[];
}

/** Rewrites the insides of one story's paragraphs, in order, since fields and comments span them. */
export function followRuns(part: Part, painting: Painting, noteLabel: string) {
  const { marks, noteLabels, comments } = painting;
  const fields = new Fields();
  const commented = new Set<string>();

  /** What Word shows for one child of a run. */
  function shown(element: Element, line: Line, looks?: Element): Element[] {
    const name = element.localName;
    const text = (words: string) => (words ? [runOf(words, looks)] : []);
    function signs(letters: string, font?: string) {
      const words = inFont(letters, font);
      const runs = text(words);
      // Or the symbol font, where it is installed, would take them for its own codes again.
      if (words !== letters) child(child(runs[0], "rPr"), "rFonts")?.remove();
      return runs;
    }
    switch (name) {
      case "t":
      case "delText":
        return signs(
          element.textContent.replace(/\s*\n\s*/g, " "),
          attribute(child(looks, "rFonts"), "ascii"),
        );
      case "sym": {
        const letter = String.fromCharCode(
          parseInt(attribute(element, "char") ?? "", 16) || 0xfffd,
        );
        return signs(letter, attribute(element, "font"));
      }
      case "noBreakHyphen":
        return text("\u2011");
      case "tab":
      case "ptab":
        return [runOf(create("w:tab"), looks)];
      case "br":
      case "cr":
        return [
          runOf(create("w:br", attribute(element, "type") === "page" ? { type: "page" } : {})),
        ];
      case "footnoteRef":
      case "endnoteRef":
        return [marks.wrap(() => html("sup", "aside", noteLabel))];
      case "footnoteReference":
      case "endnoteReference": {
        // The reference has the note painted, but docx-preview would number it from 1 on each page.
        const label =
          noteLabels.get(name.replace("Reference", "") + (attribute(element, "id") ?? "")) ?? "";
        return [
          marks.at((place) => place.replaceChildren(html("sup", "", label)), [runOf(element)]),
        ];
      }
      case "ruby": {
        const guide = child(element, "rt")?.textContent ?? "";
        const finish = (place: Element) =>
          place.append(html("ruby", "", ...place.childNodes, html("rt", "aside", guide)));
        return [marks.at(finish, inlines(child(element, "rubyBase"), line))];
      }
      case "drawing":
      case "pict":
      case "object": {
        if (isOn(child(looks, "vanish"))) return [];
        const { inline, boxes, source } = simplifyDrawing(element, part, marks);
        line.boxes.push(...boxes);
        line.sources.push(source);
        return inline;
      }
      case "contentPart":
        return [marks.gap("object")];
      default:
        return childrenOf(element).flatMap((inner) => piece(inner, line, looks));
    }
  }

  function fieldMark(element: Element, line: Line, looks?: Element) {
    const type = attribute(element, "fldCharType");
    if (type === "separate") fields.separate();
    if (type !== "begin") return type === "end" ? fields.end()?.text : undefined;
    const valued = element.querySelector("checkBox, ddList");
    const seen = fields.showing && !isOn(child(looks, "vanish"));
    return fields.begin(valued ? ((seen ? line.forms.shift() : "") ?? "") : undefined)?.text;
  }

  function piece(element: Element, line: Line, looks?: Element): Element[] {
    const name = element.localName;
    if (name === "fldChar") {
      const text = fieldMark(element, line, looks);
      return text ? [runOf(text, looks)] : [];
    }
    if (name === "commentReference") line.comments.push(attribute(element, "id") ?? "");
    if (name === "instrText" || name === "delInstrText") fields.addCode(element.textContent);
    if (!fields.showing || isProperties(element)) return [];
    const pieces = shown(element, line, looks);
    if (pieces.length === 0) return [];
    fields.noteResult();
    // The file holds one page's number, which would be untrue of the others.
    if (fields.role !== "page" || name !== "t" || !/[\p{L}\p{N}]/u.test(element.textContent))
      return pieces;
    return [
      marks.wrap(
        () => Object.assign(html("bdi", "page-number"), { title: t("pageNumber") }),
        [runOf("#", looks)],
      ),
    ];
  }

  function run(element: Element, line: Line) {
    const looks = child(element, "rPr");
    let pieces = childrenOf(element).flatMap((inner) => piece(inner, line, looks));
    if (pieces.length === 0) return [];
    // docx-preview lets no run undo the hiding that its style gives it.
    const hiding = child(looks, "vanish");
    if (hiding && !isOn(hiding)) pieces = [marks.wrap(() => html("span", "unhidden"), pieces)];
    const formatted = child(looks, "rPrChange");
    if (formatted) pieces = [marks.change({ type: "formatted", ...authorOf(formatted) }, pieces)];
    return commented.size > 0 ? [marks.wrap(() => html("mark", "commented"), pieces)] : pieces;
  }

  function simpleField(element: Element, line: Line) {
    fields.begin();
    fields.addCode(attribute(element, "instr") ?? "");
    fields.separate();
    const result = inlines(element, line);
    const drawn = fields.end()?.text;
    return drawn ? [runOf(drawn)] : result;
  }

  function followComments(element: Element) {
    const id = attribute(element, "id") ?? "";
    if (element.localName === "commentRangeStart" && comments.has(id)) commented.add(id);
    if (element.localName === "commentRangeEnd") commented.delete(id);
  }

  function inlines(parent: Element | undefined, line: Line): Element[] {
    return childrenOf(parent).flatMap((element) => {
      const name = element.localName;
      if (name === "r") return run(element, line);
      if (isProperties(element)) return [];
      if (name === "fldSimple") return simpleField(element, line);
      if (name === "oMath" || name === "oMathPara") return [simplifyEquation(element)];
      if (name === "subDoc" || name === "contentPart") return [marks.gap("embedded")];
      followComments(element);
      const inside = inlines(element, line);
      const change = changeOf(element);
      return change && inside.length > 0 ? [marks.change(change, inside)] : inside;
    });
  }

  return { inlines, followComments };
}
