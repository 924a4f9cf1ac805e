// Whatever element is not named here is looked through, so no wrapper can hide its words.
import { isRemoved } from "../../../client/protocol/reading-text.ts";
import type { Block, Change, Paragraph, Run } from "../../../client/protocol/reading.ts";
import { Fields } from "../../../client/protocol/word-fields.ts";
import { drawnText, graphic, plainParagraph, saysSomething } from "../drawings.ts";
import { linear } from "../equations.ts";
import type { Package } from "../package.ts";
import { inFont } from "../../../client/protocol/word-symbols.ts";
import {
  below,
  child,
  childrenOf,
  integer,
  isOn,
  textBelow,
  valueAt,
  type Element,
} from "../xml.ts";
import { formValue } from "./forms.ts";
import type { Notes } from "./notes.ts";
import type { Numbering } from "./numbering.ts";
import { inherited, type Styles } from "./styles.ts";
import { changeIn, changeOf, readTable } from "./tables.ts";

export interface WordFile {
  pack: Package;
  styles: Styles;
  numbering: Numbering;
  notes: Notes;
  /** Then a field's code ends with its paragraph, or it would swallow all that follows. */
  leavesFieldOpen: boolean;
  /** The text of a file that is set into this one. */
  inserted: (part: string | undefined) => Block[];
}

/** The paragraph that is being read. */
interface Line {
  styles: Element[];
  runs: Run[];
  boxes: Block[];
}

/** What the elements around a piece of text say of it. */
interface Setting {
  change?: Change;
  hidden?: boolean;
  font?: string;
}

const characters: Record<string, string> = {
  "w:tab": "\t",
  "w:ptab": "\t",
  "w:br": "\n",
  "w:cr": "\n",
  "w:noBreakHyphen": "-",
};
const INLINE = new Set(["w:r", "m:oMath", "m:oMathPara"]);
const isSettings = ({ name }: Element) => name.endsWith("Pr");
const keyOf = ({ role, gap, change, comments }: Run) =>
  role || gap || change || comments ? JSON.stringify([role, gap, change, comments]) : "";

/** One flow of text: the body, a note, a header, a comment or a text box. */
export class Story {
  #fields = new Fields();
  readonly #comments = new Set<string>();
  readonly #commented = new Set<string>();

  constructor(
    private readonly file: WordFile,
    private readonly part: string,
  ) {}

  blocksIn(parent: Element | undefined, change?: Change): Block[] {
    return childrenOf(parent).flatMap((element): Block | Block[] => {
      const { name } = element;
      if (name === "w:p") return this.#paragraph(element, change);
      if (INLINE.has(name)) return this.#paragraph({ ...element, children: [element] }, change);
      if (name === "w:tbl") return readTable(element, (cell) => this.blocksIn(cell, change));
      if (name === "w:altChunk") {
        const source = this.file.pack.target(this.part, element.attributes["r:id"]);
        return { type: "box", source, blocks: this.file.inserted(source) };
      }
      this.#noteComment(element);
      return isSettings(element) ? [] : this.blocksIn(element, changeOf(element) ?? change);
    });
  }

  #noteComment({ name, attributes: { id = "" } }: Element) {
    if (name === "w:commentRangeStart") this.#comments.add(id);
    if (name === "w:commentRangeEnd") this.#comments.delete(id);
  }

  #paragraph(element: Element, around?: Change): Block[] {
    const { styles, numbering, notes } = this.file;
    const line: Line = { styles: styles.ofParagraph(element), runs: [], boxes: [] };
    const from = [element, ...line.styles];
    const mark = child(element, "w:pPr", "w:rPr");
    const change = changeIn(mark) ?? around;
    const hidden = isOn(child(mark, "w:vanish") ?? inherited(line.styles, "w:rPr", "w:vanish"));
    const endsSection = child(element, "w:pPr", "w:sectPr");
    // Word gives no number to a paragraph that only ends a section.
    const bare = endsSection && element.children.length === 1;
    const numbered = bare ? undefined : numbering.next(from, isRemoved({ change }));
    this.#inline(element, line, { change: around });
    if (endsSection) notes.endSection();
    if (this.file.leavesFieldOpen && !this.#fields.showing) this.#fields = new Fields();

    const { runs, boxes } = line;
    if (hidden && runs.length === 0) return boxes;
    const paragraph: Paragraph = { type: "paragraph", ...numbered, runs, change };
    const heading = headingOf(from);
    if (heading) paragraph.heading = heading;
    if (numbered || runs.some(({ role }) => role === "symbol" || role === "form"))
      Object.assign(paragraph, { index: element.index, part: this.part });
    return [paragraph, ...boxes];
  }

  #add({ runs }: Line, { change, hidden }: Setting, given: Run | undefined) {
    if (!given || hidden || (!given.text && !given.gap && given.role !== "form")) return;
    const run = { ...given, change };
    if (this.#comments.size > 0) run.comments = [...this.#comments];
    for (const id of this.#comments) this.#commented.add(id);
    const last = runs.at(-1);
    const joins = !run.gap && (!run.role || run.role === "page");
    if (last && joins && keyOf(last) === keyOf(run)) last.text += run.text;
    else runs.push(run);
  }

  #inline(parent: Element | undefined, line: Line, setting: Setting) {
    for (const element of childrenOf(parent))
      if (!isSettings(element)) this.#piece(element, line, setting);
  }

  #piece(element: Element, line: Line, setting: Setting) {
    const { name, attributes } = element;
    const fields = this.#fields;
    const show = (run: Run) => {
      if (!fields.showing) return;
      fields.noteResult();
      this.#add(line, setting, { role: fields.role, ...run });
    };
    const box = (blocks: Block[], source?: string) => {
      if (fields.showing && !setting.hidden && saysSomething(blocks))
        line.boxes.push({ type: "box", blocks, source });
    };

    switch (name) {
      case "w:r": {
        const own = this.file.styles.chain(valueAt(element, "w:rPr", "w:rStyle"));
        const from = [element, ...own, ...line.styles];
        const hidden = isOn(inherited(from, "w:rPr", "w:vanish"));
        const font = inherited(from, "w:rPr", "w:rFonts")?.attributes.ascii;
        this.#inline(element, line, { change: setting.change, hidden, font });
        return;
      }
      case "w:t":
      case "w:delText": {
        show({ text: inFont(textOf(element), setting.font) });
        return;
      }
      case "w:sym": {
        const letter = String.fromCharCode(parseInt(attributes.char ?? "", 16) || 0xfffd);
        show({ text: inFont(letter, attributes.font), role: "symbol" });
        return;
      }
      case "w:instrText":
      case "w:delInstrText": {
        fields.addCode(element.text);
        return;
      }
      case "w:fldChar":
        if (attributes.fldCharType === "separate") {
          fields.separate();
          return;
        }
        if (attributes.fldCharType === "end") {
          this.#add(line, setting, fields.end());
          return;
        }
        {
          this.#add(line, setting, fields.begin(formValue(child(element, "w:ffData"))));
          return;
        }
      case "w:fldSimple":
        fields.begin();
        fields.addCode(attributes.instr ?? "");
        fields.separate();
        this.#inline(element, line, setting);
        {
          this.#add(line, setting, fields.end());
          return;
        }
      case "w:footnoteReference": {
        show({ text: this.file.notes.mark("footnote", element), role: "note" });
        return;
      }
      case "w:endnoteReference": {
        show({ text: this.file.notes.mark("endnote", element), role: "note" });
        return;
      }
      case "w:commentReference": {
        // A comment on a point, and not on a range, goes with the text before it.
        const [last, id = ""] = [line.runs.at(-1), attributes.id];
        if (last && !this.#commented.has(id)) last.comments = [...(last.comments ?? []), id];
        return;
      }
      case "m:oMath": {
        show({ text: linear(element), role: "equation" });
        return;
      }
      case "w:ruby":
        // Apart, since in the line the guide would split the word that it spells.
        box([plainParagraph(textBelow(child(element, "w:rt"), "w:t"))]);
        {
          this.#inline(child(element, "w:rubyBase"), line, setting);
          return;
        }
      case "w:txbxContent": {
        box(new Story(this.file, this.part).blocksIn(element, setting.change));
        return;
      }
      case "w:p":
      case "w:tbl": {
        box(this.blocksIn({ ...element, children: [element] }, setting.change));
        return;
      }
      case "a:txBody": {
        box(drawnText(element));
        return;
      }
      case "v:textpath": {
        box([plainParagraph(attributes.string ?? "")]);
        return;
      }
      case "a:blip":
      case "v:imagedata":
        if (Object.keys(attributes).some((key) => key.startsWith("r:") || key === "src"))
          show({ text: "", gap: "picture" });
        return;
      case "w:object":
      case "w:contentPart": {
        show({ text: "", gap: "object" });
        return;
      }
      case "a:graphicData": {
        if (/(picture|Shape|Group|Canvas)$/.test(attributes.uri ?? "")) break;
        if ([...below(element, "w:txbxContent", "a:blip")].length > 0) break;
        const { gap, blocks, source } = graphic(this.file.pack, this.part, element);
        show({ text: "", gap });
        box(blocks, source);
        return;
      }
    }
    const character = characters[name];
    if (character) {
      show({ text: character });
      return;
    }
    this.#noteComment(element);
    this.#inline(element, line, { ...setting, change: changeOf(element) ?? setting.change });
  }
}

/** Word shows a line break in the XML as a space, and drops those at the ends unless told not to. */
function textOf({ text, attributes }: Element) {
  const kept = attributes.space === "preserve" ? text : text.replace(/^\s*\n\s*|\s*\n\s*$/g, "");
  return kept.replace(/\r?\n/g, " ");
}

function headingOf(from: Element[]) {
  const outline = integer(inherited(from, "w:pPr", "w:outlineLvl")?.attributes.val);
  if (outline !== undefined) return outline >= 0 && outline < 9 ? outline + 1 : undefined;
  const name = valueAt(from[1], "w:name") ?? "";
  return /^title$/i.test(name) ? 1 : integer(/^heading ([1-9])$/i.exec(name)?.[1]);
}
