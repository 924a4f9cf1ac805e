const inSight = `position: sticky; top: var(--doorplate-top, 0px); z-index: 10;
  max-height: 50vh; overflow-y: auto; scroll-margin-top: var(--doorplate-top, 0px);`;

const css = `
:host { display: block; font: var(--doorplate-font, 14px/1.5 system-ui, sans-serif);
  --tone: var(--doorplate-neutral, #495057); }
:host([hidden]), [hidden] { display: none !important; }
:host([state=editing]) { --tone: var(--doorplate-editing, #1b6e3c); }
:host([state=free]), :host([state=elsewhere]), :host([state=outdated]) {
  --tone: var(--doorplate-info, #1759a8); }
:host([state=locked]), :host([state=unconfirmed]) { --tone: var(--doorplate-locked, #8a4b00); }
:host([state=lost]), :host([state=unavailable]) { --tone: var(--doorplate-danger, #b3261e); }
[part=banner], [part=badge] { position: relative; isolation: isolate; overflow-wrap: anywhere;
  background: var(--doorplate-background, #fff); border-radius: var(--doorplate-radius, 6px); }
[part=banner]::before, [part=badge]::before { content: ""; position: absolute; inset: 0; z-index: -1;
  border-radius: inherit; background: var(--tone); opacity: .08; }
[part=banner] { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 16px; padding: 10px 14px;
  color: var(--doorplate-text, #212529); border: 1px solid var(--tone); border-left-width: 4px; }
@media (max-width: 48em), (max-height: 30em) { :host(doorplate-banner) { ${inSight} } }
:host(doorplate-banner:is([state=lost], [state=unconfirmed], [state=outdated])) { ${inSight} }
[role=status] { flex: 1 1 18em; }
[part=title] { display: block; color: var(--tone); }
[part=details] span { display: inline-block; margin-inline-end: .4em; }
:host([state=lost]) [part=details] span { display: block; }
[part=actions], form { display: flex; flex-wrap: wrap; align-items: end; gap: 8px; }
form, details, [role=alert] { flex-basis: 100%; }
[role=alert] { color: var(--doorplate-danger, #b3261e); }
label { display: grid; gap: 2px; }
label.wide { flex: 1 1 14em; }
details label { margin: 8px 0; }
summary, button { cursor: pointer; }
button, input, textarea { font: inherit; color: inherit; box-sizing: border-box; min-height: 32px;
  padding: 4px 10px; border: 1px solid #868e96; border-radius: var(--doorplate-radius, 6px);
  background: var(--doorplate-background, #fff); }
button { border-color: var(--tone); color: var(--tone); }
button.first { background: var(--tone); color: var(--doorplate-background, #fff); }
:focus-visible { outline: 2px solid var(--tone); outline-offset: 2px; }
:host(doorplate-badge) { display: inline-block; }
[part=badge] { display: inline-block; padding: 1px 8px; font-size: .9em; color: var(--tone); }
`;

// A constructed sheet, unlike a <style>, passes a host's Content-Security-Policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

export function styledRoot(element: HTMLElement): ShadowRoot {
  const root = element.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  return root;
}

/** Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
