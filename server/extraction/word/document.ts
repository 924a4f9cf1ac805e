import { paragraphsOf, plainText } from "../../../client/protocol/reading-text.ts";
import type { Block, Reading, WordReading } from "../../../client/protocol/reading.ts";
import { plainParagraph, saysSomething } from "../drawings.ts";
import type { Package } from "../package.ts";
import { below, child, isOn, isTrue, type Element } from "../xml.ts";
import { Notes } from "./notes.ts";
import { Numbering } from "./numbering.ts";
import { Story, type WordFile } from "./story.ts";
import { Styles } from "./styles.ts";

const TRACKED = /^w:(ins|del|moveFrom|moveTo|cellIns|cellDel|cellMerge|\w+Change)$/;

/** In hidden text and in every form of a drawing too: an editor would meet those as well. */
function noteFeatures({ name, children }: Element, has: WordReading["has"]) {
  if (name === "m:oMath") has.equations = true;
  else if (name === "w:comment" || name === "w:commentReference") has.comments = true;
  else if (TRACKED.test(name)) has.trackedChanges = true;
  for (const one of children) noteFeatures(one, has);
}

const steps: Record<string, number> = { begin: 1, end: -1 };
const openFields = ({ attributes: { fldCharType = "" }, children }: Element): number =>
  children.reduce((open, one) => open + openFields(one), steps[fldCharType] ?? 0);

function isTracking(settings: Element | undefined) {
  const { edit, enforcement } = child(settings, "w:documentProtection")?.attributes ?? {};
  const enforced = edit === "trackedChanges" && isTrue(enforcement);
  return enforced || isOn(child(settings, "w:trackRevisions")) === true;
}

/** A section keeps the headers of the one before, and holds some that it is not set to show. */
function shownMargins(sections: Element[], settings: Element | undefined) {
  const current = new Map<string, Element>();
  const shown = new Map<string | undefined, "header" | "footer">();
  for (const section of sections) {
    for (const one of section.children.filter(({ name }) => name.endsWith("erReference")))
      current.set(`${one.name} ${one.attributes.type}`, one);
    for (const { name, attributes } of current.values()) {
      if (attributes.type === "first" && !isOn(child(section, "w:titlePg"))) continue;
      if (attributes.type === "even" && !isOn(child(settings, "w:evenAndOddHeaders"))) continue;
      shown.set(attributes["r:id"], name === "w:headerReference" ? "header" : "footer");
    }
  }
  return [...shown];
}

const NOT_READ: Block = { type: "paragraph", runs: [{ text: "", gap: "embedded" }] };

function blocksOf(file: Reading | undefined): Block[] {
  if (!file || file.kind === "unreadable") return [NOT_READ];
  if (file.kind !== "word") return plainText(file).split("\n").map(plainParagraph);
  // Their places are in that file, and would be taken for places in this one.
  for (const paragraph of paragraphsOf(file.body)) paragraph.index = paragraph.part = undefined;
  return [...file.body, ...file.notes.flatMap(({ blocks }) => blocks)];
}

export function readWord(
  pack: Package,
  main: string,
  root: Element,
  inserted: Map<string, Reading>,
): WordReading {
  pack.checkSizes();
  const settings = pack.xmlLinked(main, "settings");
  const styles = new Styles(pack.xmlLinked(main, "styles"));
  const sections = [...below(root, "w:sectPr")];
  const trackingOn = isTracking(settings);
  const has = { equations: false, comments: false, trackedChanges: false, trackingOn };
  const file: WordFile = {
    pack,
    styles,
    numbering: new Numbering(pack.xmlLinked(main, "numbering"), styles),
    notes: new Notes(sections, settings),
    leavesFieldOpen: openFields(root) > 0,
    inserted: (part = "") => blocksOf(inserted.get(part)),
  };
  const read = (part: string, element?: Element) => new Story(file, part).blocksIn(element);
  function open(part: string) {
    const opened = pack.xml(part);
    noteFeatures(opened, has);
    return opened;
  }
  /** The notes or comments in their part, by id. */
  function listOf(type: string) {
    const part = pack.linked(main, `${type}s`) ?? "";
    const all = part ? [...below(open(part), `w:${type}`)] : [];
    return { part, byId: new Map(all.map((one) => [one.attributes.id ?? "", one])) };
  }

  noteFeatures(root, has);
  const body = read(main, child(root, "w:body"));
  const lists = { footnote: listOf("footnote"), endnote: listOf("endnote") };
  const notes = file.notes.met.map((note) => {
    const { part, byId } = lists[note.type];
    return { ...note, blocks: read(part, byId.get(note.id)) };
  });
  const margins = new Map<string, WordReading["margins"][number]>();
  for (const [id, type] of shownMargins(sections, settings)) {
    const part = pack.target(main, id);
    const margin = { type, blocks: part ? read(part, open(part)) : [] };
    if (saysSomething(margin.blocks)) margins.set(JSON.stringify(margin), margin);
  }
  const remarks = listOf("comment");
  const comments = [...remarks.byId].map(([id, comment]) => {
    const { author = "", date } = comment.attributes;
    return { id, author, at: date, blocks: read(remarks.part, comment) };
  });
  return { kind: "word", body, notes, margins: [...margins.values()], comments, has };
}
