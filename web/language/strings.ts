import { createInstance } from "i18next";
import { language, languages } from "./language.ts";

/** English may give a singular and a plural, which `count` chooses between. */
type English = string | { one: string; other: string };
type Entry = readonly [english: English, simplified: string, traditional: string];

/** For `satisfies`, where a table must cover a union such as the refusal causes. */
export type Translations<Key extends string> = Record<Key, Entry>;

type Names<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Names<Rest>
  : Text extends { other: infer Plural }
    ? Names<Plural> | "count"
    : never;

type Values<Text> = [Names<Text>] extends [never]
  ? []
  : [values: { [Name in Names<Text>]: Name extends "count" ? number : string | number }];

const i18n = createInstance();
void i18n.init({
  lng: language,
  fallbackLng: false,
  initAsync: false,
  resources: {},
  keySeparator: false,
  nsSeparator: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});

let tables = 0;

/**
 * Turns a feature's table of `key: [English, 简体中文, 繁體中文]` into its `t` function.
 * A missing language, an unknown key or a missing `{{value}}` fails the type check.
 */
export function defineStrings<const Table extends Record<string, Entry>>(table: Table) {
  const ns = `table${++tables}`;
  const texts = Object.entries(table).flatMap(([key, entry]) => {
    const text = entry[languages.indexOf(language)] ?? entry[0];
    if (typeof text === "string") return [[key, text] as const];
    return Object.entries(text).map(([form, words]) => [`${key}_${form}`, words] as const);
  });
  i18n.addResourceBundle(language, ns, Object.fromEntries(texts));

  return <Key extends keyof Table & string>(key: Key, ...[values]: Values<Table[Key][0]>) => {
    const replace: Record<string, unknown> = values ?? {};
    return i18n.t(key as string, { ns, replace, count: replace.count as number | undefined });
  };
}
