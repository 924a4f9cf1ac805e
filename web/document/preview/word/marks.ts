import type { Gap } from "../../../../client/protocol/reading.ts";
import { looksOf, type ShownChange } from "../changes.ts";
import { t } from "../strings.ts";
import { create } from "./xml.ts";

export function html<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  className: string,
  ...inside: (Node | string)[]
) {
  const element = Object.assign(document.createElement(name), { className });
  element.append(...inside);
  return element;
}

export const gapElement = (gap: Gap) => html("small", "gap", t(gap));

/**
 * What docx-preview cannot paint is handed to it as an insertion whose date is a number: the one
 * wrapper that it keeps around any content. `apply` then finishes each in the painted pages.
 */
export function createMarks() {
  const finishers: ((place: HTMLElement) => void)[] = [];

  const at = (finish: (place: HTMLElement) => void, inside: Element[] = []) =>
    create("w:ins", { date: `${finishers.push(finish) - 1}` }, inside);

  /** `make` runs for each painting, since a header is painted on every page. */
  const wrap = (make: () => HTMLElement, inside?: Element[]) =>
    at((place) => {
      const element = make();
      element.append(...place.childNodes);
      place.append(element);
    }, inside);

  function change(shown: ShownChange, inside: Element[]) {
    const { element, className, title, tag } = looksOf(shown);
    return at((place) => {
      // One tag serves for neighbours, such as a deletion and what replaces it.
      const before = place.previousSibling;
      if (before instanceof Element && before.matches(".change-tag") && before.textContent === tag)
        before.remove();
      place.append(Object.assign(html(element, className, ...place.childNodes), { title }));
      if (tag) place.append(html("small", "change-tag", tag));
    }, inside);
  }

  function apply(pages: HTMLElement) {
    for (const place of pages.querySelectorAll("ins")) {
      finishers[Number(place.dateTime)]?.(place);
      place.replaceWith(...place.childNodes);
    }
  }

  return { at, wrap, change, gap: (gap: Gap) => wrap(() => gapElement(gap)), apply };
}
export type Marks = ReturnType<typeof createMarks>;
