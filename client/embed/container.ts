/** What was typed into one field. */
export type Typed = [label: string, text: string];

// What we changed is marked in the markup, so that a copy of the markup can be put right too.
const MARK = "data-doorplate-set";
const CONTROLS = "input:not([type=hidden]), textarea, select, button, [contenteditable]";
/** `readonly` keeps text selectable, but does nothing on these. */
const CLICKED = /^(checkbox|radio|range|color|file|submit|image|reset|button|select-.*)$/;

function freeze(control: HTMLElement): void {
  const editable = control.getAttribute("contenteditable");
  if (editable !== null) {
    if (editable === "false") return;
    control.setAttribute(MARK, `contenteditable=${editable}`);
    control.setAttribute("contenteditable", "false");
    return;
  }
  const attribute = CLICKED.test((control as HTMLInputElement).type) ? "disabled" : "readonly";
  if (control.hasAttribute(attribute)) return;
  control.setAttribute(MARK, attribute);
  control.setAttribute(attribute, "");
}

function thaw(control: Element): void {
  const [attribute = "", value] = (control.getAttribute(MARK) ?? "").split("=");
  if (value === undefined) control.removeAttribute(attribute);
  else control.setAttribute(attribute, value);
  control.removeAttribute(MARK);
}

/** Controls that the host itself made read-only or disabled stay so. */
export function setReadOnly(container: HTMLElement, readOnly: boolean): void {
  container.toggleAttribute("data-doorplate-readonly", readOnly);
  const within = (selector: string) =>
    [container, ...container.querySelectorAll<HTMLElement>(selector)].filter((element) =>
      element.matches(selector),
    );
  // The host's own guard for the case that this script never comes.
  for (const gate of within("[data-doorplate-enable]")) gate.removeAttribute("disabled");
  if (!readOnly) within(`[${MARK}]`).forEach(thaw);
  else {
    for (const control of within(CONTROLS)) {
      if (!control.closest("[data-doorplate-ignore]")) freeze(control);
    }
  }
}

export function setHidden(container: HTMLElement, hidden: boolean): void {
  const mark = "data-doorplate-display";
  const former = container.getAttribute(mark);
  if (hidden && former === null) {
    container.setAttribute(mark, container.style.display);
    container.style.setProperty("display", "none", "important");
  } else if (!hidden && former !== null) {
    container.removeAttribute(mark);
    container.style.display = former;
  }
}

export const formOf = (container: HTMLElement) =>
  container.closest("form") ?? container.querySelector("form");

/** Real inputs, since `form.submit()` fires no submit event and jQuery reads only elements. */
export function setFields(container: HTMLElement, fields: Record<string, string>): void {
  const forms = container.closest("form") ? [] : [...container.querySelectorAll("form")];
  for (const parent of forms.length > 0 ? forms : [container]) {
    for (const [name, value] of Object.entries(fields)) {
      const input =
        parent.querySelector<HTMLInputElement>(`input[name=${name}]`) ??
        parent.appendChild(
          Object.assign(document.createElement("input"), { type: "hidden", name }),
        );
      input.value = value;
    }
  }
}

const fieldsIn = (container: HTMLElement) =>
  [container, ...container.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.matches(CONTROLS) && !control.matches("button, [type=submit]"),
  );

/** The fields that have something in them, whoever put it there. */
export const filledFields = (container: HTMLElement) =>
  fieldsIn(container).filter((field) => readTyped([field])[0]?.[1].trim());

/** The fields that show what was typed, if all of it is shown. Hosts trim what they are sent. */
export function fieldsShowing(container: HTMLElement, typed: Typed[]): HTMLElement[] | undefined {
  const idOf = ([label, text]: Typed) => JSON.stringify([label, text.trim()]);
  const shown = new Map(
    fieldsIn(container).flatMap((field) => readTyped([field]).map((one) => [idOf(one), field])),
  );
  const fields = typed.flatMap((one) => shown.get(idOf(one)) ?? []);
  return fields.length === typed.length ? fields : undefined;
}

/** Fields as a person would copy from them. Passwords are left out. */
export function readTyped(fields: Iterable<HTMLElement>): Typed[] {
  return [...fields].flatMap((field): Typed[] => {
    if (!field.matches("input, textarea, select"))
      return [[field.ariaLabel ?? "", field.innerText]];
    const input = field as HTMLInputElement;
    if (input.type === "password" || input.type === "file") return [];
    const words = [...(input.labels?.[0]?.childNodes ?? [])].filter(
      (node) => !node.contains(input),
    );
    const label =
      words
        .map((node) => node.textContent)
        .join("")
        .trim() || input.name;
    if (field instanceof HTMLSelectElement) {
      return [[label, Array.from(field.selectedOptions, (option) => option.text).join(", ")]];
    }
    if (input.type === "checkbox" || input.type === "radio") {
      return [[label, input.checked ? "☑" : "☐"]];
    }
    return [[label, input.value]];
  });
}
