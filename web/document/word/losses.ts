import { strFromU8, unzipSync } from "fflate";
import { SaxesParser, type SaxesTagNS } from "saxes";

const kinds = ["notes", "drawings", "fields", "equations", "controls", "guides", "parts"] as const;
type Kind = (typeof kinds)[number];

/** Each thing by a name that a person would know it by, which may be empty. */
export type Losses = { kind: Kind | "signature" | "unknown"; names: string[] }[];

/** Things with one `key` are the same to the comparison. */
interface Thing {
  kind: Kind;
  key: string;
  name: string;
}

/** The parts that hold text: the body, notes, headers and footers, under whatever names. */
const STORY = /^word\/(?!styles|numbering|settings|fontTable)[^/]+\.xml$/i;
const WORD = /\/wordprocessingml\/(2006\/)?main$/;
const UNPACKED_LIMIT = 100 * 1024 * 1024;

const attribute = ({ attributes }: SaxesTagNS, name: string) =>
  Object.values(attributes).find(({ local }) => local === name)?.value ?? "";

function readStory(xml: string, things: Thing[], noteTexts: Map<string, Thing>) {
  const parser = new SaxesParser({ xmlns: true });
  const add = (kind: Kind, name = "", key = "") => {
    const thing = { kind, key, name };
    things.push(thing);
    return thing;
  };
  const fields: Thing[] = [];
  /** The latest of each, which what follows gives a name. */
  let drawing: Thing | undefined, control: Thing | undefined, note: Thing | undefined;
  let guide: Thing | undefined;
  let textGoesTo: Thing | undefined;
  /** A fallback repeats a shape for older programs. */
  let fallbacks = 0;

  parser.on("opentag", (tag) => {
    const { local } = tag;
    if (local === "Fallback") fallbacks++;
    if (fallbacks > 0) return;
    if (local === "oMath") add("equations");
    if (local === "docPr" && drawing) {
      drawing.key = attribute(tag, "name");
      drawing.name = attribute(tag, "descr") || drawing.key;
    }
    if (!WORD.test(tag.uri)) return;
    if (["drawing", "pict", "object"].includes(local)) drawing = add("drawings");
    else if (local === "altChunk") add("drawings", "", "altChunk");
    else if (local === "rubyBase") guide = add("guides");
    else if (local === "sdt") control = add("controls");
    else if (local === "alias" && control) control.key = control.name = attribute(tag, "val");
    else if (local === "fldSimple") add("fields", attribute(tag, "instr"));
    else if (local === "instrText") textGoesTo = fields.at(-1);
    else if (local === "t") textGoesTo = guide ?? note;
    else if (local === "fldChar") {
      const type = attribute(tag, "fldCharType");
      if (type === "begin") fields.push(add("fields"));
      if (type === "end") fields.pop();
    } else if (/^(foot|end)note(Reference)?$/.test(local)) {
      const key = `${local.replace("Reference", "")} ${attribute(tag, "id")}`;
      // A note that nothing refers to is gone for its reader, though its text may stay in the file.
      if (local.endsWith("Reference")) add("notes", "", key);
      else noteTexts.set(key, (note = { kind: "notes", key, name: "" }));
    }
  });
  parser.on("text", (text) => {
    if (textGoesTo) textGoesTo.name += text;
  });
  parser.on("closetag", ({ local }) => {
    textGoesTo = undefined;
    if (local === "rubyBase") guide = undefined;
    if (local === "Fallback") fallbacks--;
  });
  parser.write(xml).close();
}

function thingsIn(bytes: Uint8Array): Thing[] {
  const things: Thing[] = [];
  let unpacked = 0;
  const stories = unzipSync(bytes, {
    filter({ name, originalSize }) {
      // A list of links goes with its last link, which is named in its own right.
      if (!/(\/|\.rels)$/.test(name)) things.push({ kind: "parts", key: name.toLowerCase(), name });
      if (!STORY.test(name)) return false;
      unpacked += originalSize;
      if (unpacked > UNPACKED_LIMIT) throw new Error("The file unpacks to too much to compare.");
      return true;
    },
  });
  const noteTexts = new Map<string, Thing>();
  for (const story of Object.values(stories)) readStory(strFromU8(story), things, noteTexts);
  return things.map((thing) => {
    const name = (thing.kind === "notes" ? noteTexts.get(thing.key) : thing)?.name ?? "";
    const tidy = name.trim().replace(/\s+/g, " ");
    return {
      ...thing,
      name: tidy,
      key: `${thing.kind} ${["fields", "guides"].includes(thing.kind) ? tidy : thing.key}`,
    };
  });
}

function compare(base: Uint8Array, edited: Uint8Array): Losses {
  const left = new Map<string, number>();
  for (const { key } of thingsIn(edited)) left.set(key, (left.get(key) ?? 0) + 1);
  const before = thingsIn(base);
  const gone = before.filter(({ key }) => {
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count <= 0;
  });
  const losses: Losses = kinds
    .map((kind) => ({ kind, names: gone.filter((t) => t.kind === kind).map(({ name }) => name) }))
    .filter(({ names }) => names.length > 0);
  // Its part stays, but any change makes it false.
  const signed = before.some(({ key }) => key.startsWith("parts _xmlsignatures/"));
  return signed ? [...losses, { kind: "signature", names: [""] }] : losses;
}

export const UNKNOWN_LOSSES: Losses = [{ kind: "unknown", names: [""] }];

/** What the Word file `base` has and `edited` has not, apart from words and their looks. */
export function lossesBetween(base: Uint8Array, edited: Uint8Array): Losses {
  try {
    return compare(base, edited);
  } catch {
    // A file that cannot be checked must neither pass in silence nor be impossible to save.
    return UNKNOWN_LOSSES;
  }
}

/** Whether the file has words that the editor keeps but does not draw. */
export function hasUndrawn(bytes: Uint8Array): boolean {
  try {
    return thingsIn(bytes).some(({ key }) => /^(guides |drawings altChunk$|fields EQ )/i.test(key));
  } catch {
    // The editor judges whether it can be opened, and the save whether it can be checked.
    return false;
  }
}
