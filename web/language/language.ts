import type { Language } from "../../client/protocol/index.ts";

/** Each under its own name, in the order in which a strings file lists them. */
export const languageNames: Record<Language, string> = {
  en: "English",
  "zh-Hans": "简体中文",
  "zh-Hant": "繁體中文",
};
export const languages = Object.keys(languageNames) as Language[];

/** A copy of the account's language, since strings are needed before the server answers. */
const OF_ACCOUNT = "doorplate.accountLanguage";
/** What was picked on the sign-in page. */
const OF_BROWSER = "doorplate.language";

function languageOf(tag: string): Language | undefined {
  const { language, script } = new Intl.Locale(tag).maximize();
  if (language === "zh") return script === "Hant" ? "zh-Hant" : "zh-Hans";
  return language === "en" ? "en" : undefined;
}

const stored = (key: string) => languages.find((name) => name === localStorage.getItem(key));

const wanted = () =>
  stored(OF_ACCOUNT) ??
  stored(OF_BROWSER) ??
  navigator.languages.map(languageOf).find(Boolean) ??
  "en";

/** Fixed for the life of the page, so strings and formats need no hook. */
export const language = wanted();

/** The browser's own variant of the language, such as en-GB, which orders day and month. */
export const locale = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;

/** Reloads the page if it is in another language than this account asks for. */
export function followAccountLanguage(choice: Language | null) {
  if (choice) localStorage.setItem(OF_ACCOUNT, choice);
  else localStorage.removeItem(OF_ACCOUNT);
  if (wanted() !== language) location.reload();
}

/** Null leaves it to the browser's own settings. */
export function chooseBrowserLanguage(choice: Language | null) {
  if (choice) localStorage.setItem(OF_BROWSER, choice);
  else localStorage.removeItem(OF_BROWSER);
  followAccountLanguage(null);
}
