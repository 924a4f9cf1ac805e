/** Each under its own name, in the order in which a strings file lists them. */
export const languageNames = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };
export type Language = keyof typeof languageNames;
export const languages = Object.keys(languageNames) as Language[];

const CHOICE = "doorplate.language";

function languageOf(tag: string): Language | undefined {
  const { language, script } = new Intl.Locale(tag).maximize();
  if (language === "zh") return script === "Hant" ? "zh-Hant" : "zh-Hans";
  return language === "en" ? "en" : undefined;
}

const wanted = [
  ...languages.filter((name) => name === localStorage.getItem(CHOICE)),
  ...navigator.languages,
];

/** Fixed for the life of the page, so strings and formats need no hook. */
export const language = wanted.map(languageOf).find(Boolean) ?? "en";

/** The browser's own variant of the language, such as en-GB, which orders day and month. */
export const locale = navigator.languages.find((tag) => languageOf(tag) === language) ?? language;

export function chooseLanguage(choice: Language) {
  localStorage.setItem(CHOICE, choice);
  location.reload();
}
