import { extname } from "node:path/posix";
import { pinyin } from "pinyin-pro";
import { limits } from "../../client/protocol/limits.ts";
import { searchText } from "../db/search-text.ts";

/** Equal for two names that Windows or macOS would take for one. */
export const nameKeyOf = (name: string) => name.normalize().toUpperCase().toLowerCase();

/** Fits a cursor. */
const SORT_LENGTH = 800;
const PIECES = /(\d+)|([a-z]+)|(\p{Script=Han}+)|([\p{L}\p{N}])|./gsu;

const codeOf = (character: string) =>
  Number(character.codePointAt(0)).toString(36).padStart(4, "0");

function byPinyin(han: string) {
  const characters = Array.from(han);
  const sounds = pinyin(han, { toneType: "num", type: "array", v: true });
  return characters
    .map(
      (one, at) => (/^[a-z]+\d$/.test(sounds[at] ?? "") ? String(sounds[at]) : "~") + codeOf(one),
    )
    .join("");
}

/** ASCII that sorts as Explorer does: signs, numbers by value, Latin, Chinese by pinyin, the rest. */
function sortNameOf(name: string) {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const key = plain.replace(
    PIECES,
    (sign, ...[digits, latin, han, other]: (string | undefined)[]) => {
      if (digits) {
        const value = digits.replace(/^0+/, "");
        return `#${String(value.length).padStart(3, "0")}${value}`;
      }
      if (other) return `~${codeOf(other)}`;
      return latin?.toUpperCase() ?? (han ? byPinyin(han) : sign === "." ? " " : "!");
    },
  );
  return key.slice(0, SORT_LENGTH) || "!";
}

/** A name, with the columns that are made from it. */
export const withKeys = (name: string) => ({
  name,
  searchText: searchText(name),
  nameKey: nameKeyOf(name),
  sortName: sortNameOf(name),
});

/** What must stay at the end of a file's name when something is added to it. */
export const extensionOf = (name: string) => (extname(name).length <= 16 ? extname(name) : "");

/** `report (2).docx`, within the limit on a name's length. */
export function numbered(name: string, number: number, isFile: boolean) {
  const extension = isFile ? extensionOf(name) : "";
  const end = ` (${number})${extension}`;
  const stem = name.slice(0, name.length - extension.length);
  return stem.slice(0, limits.documentNameLength - end.length).replace(/\p{Cs}$/u, "") + end;
}
