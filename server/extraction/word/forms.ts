import { below, child, integer, isOn, valueAt, type Element } from "../xml.ts";

/** A check box or a drop-down list keeps its value in its settings, not in the text. */
export function formValue(settings: Element | undefined) {
  const [box, list] = [child(settings, "w:checkBox"), child(settings, "w:ddList")];
  if (box) return (isOn(child(box, "w:checked")) ?? isOn(child(box, "w:default"))) ? "☒" : "☐";
  if (!list) return undefined;
  const chosen = integer(valueAt(list, "w:result") ?? valueAt(list, "w:default")) ?? 0;
  return [...below(list, "w:listEntry")][chosen]?.attributes.val ?? "";
}
