const WILDCARDS = /[%_\\]/g;
const TO_FULL_WIDTH = 0xfee0;

/**
 * Folds a name, and what is searched for in it, so that Prisma's `contains` means the same on both
 * databases: case and width are ignored, and LIKE's wildcards become their harmless full-width twins.
 */
export const searchText = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(WILDCARDS, (sign) => String.fromCharCode(sign.charCodeAt(0) + TO_FULL_WIDTH));

export const wordsOf = (search = "") => search.split(/\s+/).filter(Boolean).slice(0, 20);

export const searchWords = (search = "") => wordsOf(searchText(search));

/** A filter on a `searchText` column: every word must occur. */
export const containsWords = (search?: string) =>
  searchWords(search).map((word) => ({ searchText: { contains: word } }));
