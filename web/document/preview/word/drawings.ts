import { html, type Marks } from "./marks.ts";
import type { Part } from "./package.ts";
import { all, attribute, child, create, runOf } from "./xml.ts";

const EMU_PER_POINT = 12_700;
const pointsPer: Record<string, number> = { pt: 1, in: 72, cm: 28.35, mm: 2.835, px: 0.75 };

/** In points. A drawing with `over` lies over or under the text, as a seal does. */
interface Place {
  width: number;
  height: number;
  over?: { x: number; y: number; align?: string; xFrom?: string; yFrom?: string; behind: boolean };
}

function placeOfDrawing(frame: Element): Place {
  const points = (emu?: string | null) => Number(emu ?? 0) / EMU_PER_POINT;
  const [extent, across, down] = ["extent", "positionH", "positionV"].map((name) =>
    child(frame, name),
  );
  return {
    width: points(attribute(extent, "cx")),
    height: points(attribute(extent, "cy")),
    over: child(frame, "wrapNone") && {
      x: points(child(across, "posOffset")?.textContent),
      y: points(child(down, "posOffset")?.textContent),
      align: child(across, "align")?.textContent,
      xFrom: attribute(across, "relativeFrom"),
      yFrom: attribute(down, "relativeFrom"),
      behind: attribute(frame, "behindDoc") === "1",
    },
  };
}

/** The older kind of drawing, VML, says where it is in a style. */
function placeOfShape(shape: Element | undefined): Place {
  const style = (name: string) =>
    new RegExp(`(?:^|;)\\s*${name}:([^;]*)`).exec(attribute(shape, "style") ?? "")?.[1]?.trim();
  const points = (length = "") => (parseFloat(length) || 0) * (pointsPer[length.slice(-2)] ?? 0.75);
  const [from = [], to = []] = ["from", "to"].map((end) =>
    attribute(shape, end)
      ?.split(",")
      .map((one) => points(one)),
  );
  const [x = 0, y = 0] = from;
  const over = {
    x: x + points(style("margin-left")),
    y: y + points(style("margin-top")),
    align: style("mso-position-horizontal"),
    xFrom: style("mso-position-horizontal-relative"),
    yFrom: style("mso-position-vertical-relative"),
    behind: Number(style("z-index")) < 0,
  };
  const wraps = attribute(child(shape, "wrap"), "type") ?? "none";
  return {
    width: points(style("width")) || Math.abs((to[0] ?? 0) - x),
    height: points(style("height")) || Math.abs((to[1] ?? 0) - y),
    over: style("position") === "absolute" && wraps === "none" ? over : undefined,
  };
}

/** The sheets here are not Word's pages, so in the body all stays by its paragraph. */
function position(marks: Marks, make: () => HTMLElement, { over, width }: Place) {
  if (!over) return marks.wrap(make);
  return marks.at((place) => {
    const element = html("div", over.behind ? "floating behind" : "floating", make());
    const { style } = element;
    if (over.align === "center") Object.assign(style, { left: "50%", translate: "-50%" });
    else if (over.align === "right") style.right = "2cm";
    else if (place.closest("td")) style.left = `${over.x}pt`;
    else {
      const margin =
        over.xFrom === "page" ? "0pt" : place.closest("section")?.style.paddingLeft || "72pt";
      style.left = `clamp(0pt, ${margin} + ${over.x}pt, 100% - ${width}pt)`;
    }
    if (/^(paragraph|line|text)$/.test(over.yFrom ?? "text")) style.marginTop = `${over.y}pt`;
    else if (over.yFrom === "page" && place.closest("header")) style.top = `${over.y}pt`;
    place.closest("p")?.prepend(element);
  });
}

function picture(source: Element, { file, linked }: Part, { width, height }: Place) {
  const src = file.pictureAt(linked(attribute(source, "embed") ?? attribute(source, "id")));
  const alt = attribute(child(source.closest("inline, anchor"), "docPr"), "descr") ?? "";
  const crop = child(source.parentElement, "srcRect");
  const [left = 0, top = 0, right = 0, bottom = 0] = ["l", "t", "r", "b"].map(
    (side) => Number(attribute(crop, side) ?? 0) / 100_000,
  );
  const turn = Number(attribute(all(source.closest("pic"), "xfrm")[0], "rot") ?? 0) / 60_000;
  return () => {
    const image = Object.assign(html("img", ""), { src, alt });
    const frame = html("div", "drawing", image);
    if (!width || !height) return frame;
    const [across, down] = [100 / (1 - left - right), 100 / (1 - top - bottom)];
    frame.style.cssText = `width: ${width}pt; aspect-ratio: ${width / height}; rotate: ${turn}deg`;
    image.style.cssText = `position: absolute; max-width: none; width: ${across}%; height: ${down}%;
      left: ${-left * across}%; top: ${-top * down}%; opacity: ${attribute(source, "gain") ? 0.25 : 1}`;
    return frame;
  };
}

/** A level line, such as the red one under an official letter's head. */
function rule(shape: Element, { width }: Place) {
  const colour =
    attribute(shape, "strokecolor")?.split(" ")[0] ??
    `#${attribute(all(shape, "srgbClr")[0], "val") ?? "000"}`;
  return () => {
    const element = html("div", "drawing rule");
    Object.assign(element.style, { width: width ? `${width}pt` : "100%", color: colour });
    return element;
  };
}

const isRule = (shape: Element, { height }: Place) =>
  attribute(shape, "hr") === "t" ||
  (height < 3 && (shape.localName !== "wsp" || all(shape, "ln").length > 0));

/** What stands in the line for a drawing, its text boxes, and the part that holds a chart's words. */
export function simplifyDrawing(drawing: Element, part: Part, marks: Marks) {
  const boxes: Element[] = [];
  for (const box of all(drawing, "txbxContent")) {
    if (!drawing.contains(box)) continue;
    boxes.push(box);
    box.remove();
  }
  const find = (selector: string) =>
    [...drawing.querySelectorAll(selector)].filter((one) => !one.closest("shapetype"));
  const shapes = find("wsp, pic, shape, rect, roundrect, oval, line, polyline, curve, arc");
  const frame = drawing.querySelector("inline, anchor");
  const place = frame
    ? placeOfDrawing(frame)
    : placeOfShape(drawing.querySelector("group") ?? shapes[0]);
  const [chart, diagram] = [drawing.querySelector("chart"), drawing.querySelector("relIds")];
  const source = part.linked(attribute(chart, "id") ?? attribute(diagram, "dm"));
  for (const art of find("textpath[string]")) {
    boxes.push(create("w:txbxContent", {}, [runOf(attribute(art, "string") ?? "")]));
  }

  const alone = shapes.length <= 1 && !drawing.querySelector("wpc, group");
  const images = find("blip, imagedata").filter(
    (one) => attribute(one, "embed") ?? attribute(one, "link") ?? attribute(one, "id"),
  );
  const own = alone ? place : { width: 0, height: 0 };
  const inline = images.map((image) => position(marks, picture(image, part, own), own));
  const [shape] = shapes;
  if (chart) inline.push(marks.gap("chart"));
  else if (diagram) inline.push(marks.gap("object"));
  else if (images.length + boxes.length < Math.max(1, shapes.length)) {
    inline.push(
      alone && shape && isRule(shape, place)
        ? position(marks, rule(shape, place), place)
        : marks.gap("object"),
    );
  }
  return { inline, boxes, source };
}
