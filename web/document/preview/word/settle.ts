// What can be known only of pages that are on screen.

/** In pixels: an indent that leaves a phone no room, and text too small to read on one. */
const FAR = 72;
const TINY = 13;
/** Of 255: below this difference in brightness, words vanish into what is behind them. */
const legibleOn = (ground: number) => (ground < 128 ? 80 : 40);

const NOT_THE_FILES = ".aside, .page-number, .gap, .change-tag";

/** Nothing for a colour that is mostly transparent. */
function brightnessOf(colour: string) {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  return alpha < 0.5 ? undefined : 0.3 * red + 0.59 * green + 0.11 * blue;
}

export function settle(pages: HTMLElement) {
  const behind = new Map<Element | null, number>();
  // All is measured before anything changes, or each change would have the styles worked out anew.
  const changes: (() => void)[] = [];
  for (const element of pages.querySelectorAll<HTMLElement>("section, section *")) {
    const style = getComputedStyle(element);
    const ground = brightnessOf(style.backgroundColor) ?? behind.get(element.parentElement) ?? 255;
    behind.set(element, ground);
    if (element.localName === "span") {
      // Word turns "automatic" text white on a dark ground, and white text may have lost its shape.
      if (Math.abs((brightnessOf(style.color) ?? ground) - ground) < legibleOn(ground))
        changes.push(() => (element.style.color = ground < 128 ? "white" : "dimgray"));
      if (parseFloat(style.fontSize) < TINY) changes.push(() => element.classList.add("tiny"));
    } else if (element.localName === "p") {
      const [start = 0, end = 0, first = 0] = [
        style.marginInlineStart,
        style.marginInlineEnd,
        style.textIndent,
      ].map(parseFloat);
      if (Math.max(start, start + first, end) > FAR || Math.min(start + first, start, end) < -1)
        changes.push(() => element.classList.add("far"));
      if (first < 0) changes.push(() => element.style.setProperty("--hanging", `${-first}px`));
    }
  }
  for (const change of changes) change();
}

const textIn = (element: Element) => [...element.childNodes].map(visibleText).join("");

function visibleText(node: Node): string {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent ?? "";
  const element = node as Element;
  if (node.nodeType !== Node.ELEMENT_NODE || element.matches(NOT_THE_FILES)) return "";
  return getComputedStyle(element).display === "none" ? "" : textIn(element);
}

/** The text that a reader sees in each of these elements. */
export const paintedLines = (pages: HTMLElement, selector: string) =>
  [...pages.querySelectorAll(selector)]
    .filter((element) => element.getClientRects().length > 0)
    .map(textIn);
