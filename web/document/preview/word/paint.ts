import { renderAsync } from "docx-preview";
import type { WordReading } from "../../../../client/protocol/reading.ts";
import { t } from "../strings.ts";
import { arrangeSheets, correctLooks } from "./looks.ts";
import { gapElement, html } from "./marks.ts";
import { missingFrom } from "./missing.ts";
import { openPackage, partOf } from "./package.ts";
import { type Painting, startPainting, storiesOf } from "./painting.ts";
import { blocksElement, commentElement } from "./plain-elements.tsx";
import { simplifyPart } from "./story.ts";
import { paintedLines, settle } from "./settle.ts";
import { child } from "./xml.ts";

const STORIES = /^(header|footer|footnotes|endnotes)$/;
const LOOKS = /^(styles|numbering|settings|theme|fontTable)$/;

function simplify(bytes: Uint8Array, painting: Painting) {
  const file = openPackage(bytes);
  const main = file.linksOf("").find(({ type }) => type === "officeDocument")?.path ?? "";
  const linked = (types: RegExp, from = main) => [
    ...new Set(
      file
        .linksOf(from)
        .filter(({ type }) => types.test(type))
        .map(({ path }) => path),
    ),
  ];
  const [stories, looks] = [[main, ...linked(STORIES)], linked(LOOKS)];
  for (const path of [...stories, ...looks]) {
    const root = file.xmlOf(path);
    if (!root) continue;
    correctLooks(root);
    if (stories.includes(path)) simplifyPart(root, partOf(file, path), painting);
    const body = child(root, "body");
    if (body) arrangeSheets(body);
  }
  return file.repack(
    [...stories, ...looks],
    looks.flatMap((path) => linked(/^font$/, path)),
  );
}

/** Such as one in a format that only Windows draws, or one that is a link to elsewhere. */
const markIfBroken = (image: HTMLImageElement) =>
  new Promise<void>((resolve) => {
    const done = () => {
      if (image.naturalWidth === 0)
        (image.closest(".floating") ?? image.parentElement)?.replaceWith(gapElement("picture"));
      resolve();
    };
    if (image.complete) done();
    else image.onload = image.onerror = done;
  });

/** The file's pages, not yet in any document. */
export async function paint(bytes: Uint8Array, reading: WordReading) {
  const painting = startPainting(reading);
  const pages = html("div", "pages");
  await renderAsync(simplify(bytes, painting), pages, undefined, {
    inWrapper: false,
    useBase64URL: true,
    renderChanges: true,
    trimXmlDeclaration: false,
    // None is left, and this lets continuous sections share a sheet.
    ignoreLastRenderedPageBreak: false,
  });
  painting.marks.apply(pages);
  pages
    .querySelector("section:last-of-type")
    ?.append(...[...painting.comments.values()].map(commentElement));
  await Promise.all([...pages.querySelectorAll("img")].map(markIfBroken));
  return pages;
}

/** Finishes pages that are on screen, and gives the passages of the file that they do not show. */
export function finish(pages: HTMLElement, reading: WordReading) {
  settle(pages);
  // A sheet can be many of Word's pages, so a header for even or later pages may have had no place.
  const margins = paintedLines(pages, ":is(header, footer) :is(p, rt)");
  for (const { type, blocks } of reading.margins) {
    if (missingFrom(margins, blocks).length === 0) continue;
    pages
      .querySelector("section:last-of-type")
      ?.append(blocksElement(blocks, t(`${type}Elsewhere`)));
  }
  const everything = [...storiesOf(reading), ...reading.comments.flatMap(({ blocks }) => blocks)];
  return missingFrom(paintedLines(pages, "p, rt"), everything);
}
