import type { Block, Gap, Reading, Slide } from "../../client/protocol/reading.ts";
import { drawnText, graphic } from "./drawings.ts";
import type { Package } from "./package.ts";
import { below, child, isTrue, type Element } from "./xml.ts";

const placeholderOf = (shape: Element) =>
  child(shape, "p:nvSpPr", "p:nvPr", "p:ph")?.attributes.type ?? "";
const isTitle = (shape: Element) => ["title", "ctrTitle"].includes(placeholderOf(shape));
const gapOf = (gap: Gap): Block => ({ type: "paragraph", runs: [{ text: "", gap }] });

function readSlide(pack: Package, part: string): Slide {
  const root = pack.xml(part);
  function blocksOf(shape: Element): Block[] {
    if (shape.name === "p:pic") return [gapOf("picture")];
    if (shape.name === "p:sp") return drawnText(shape);
    const { gap, blocks } = graphic(pack, part, shape);
    return gap ? [gapOf(gap), ...blocks] : blocks;
  }
  const shapes = [...below(root, "p:sp", "p:pic", "a:graphicData")];
  const titles = shapes.filter(isTitle).flatMap(drawnText);
  const notes = [...below(pack.xmlLinked(part, "notesSlide"), "p:sp")];
  return {
    hidden: !isTrue(root.attributes.show ?? "1") || undefined,
    blocks: [
      ...titles.map((title) => ({ ...title, heading: 1 })),
      ...shapes.filter((shape) => !isTitle(shape)).flatMap(blocksOf),
    ],
    notes: notes.filter((shape) => placeholderOf(shape) === "body").flatMap(drawnText),
  };
}

export const readSlides = (pack: Package, main: string, root: Element): Reading => ({
  kind: "slides",
  slides: [...below(root, "p:sldId")].map(({ attributes }) =>
    readSlide(pack, pack.target(main, attributes["r:id"]) ?? ""),
  ),
});
