import { format, getFormatFromId, isDateFormat } from "numfmt";
import { chinese, chineseDigits, chineseInFull, financial, financialDigits } from "../numerals.ts";

/** A file only numbers these, and Excel fills them in by its own region. Here that is China's. */
const regional: [string, ...number[]][] = [
  ["yyyy/m/d", 14],
  ["yyyy/m/d h:mm", 22],
  ['"¥"#,##0;"¥"-#,##0', 5, 6],
  ['"¥"#,##0.00;"¥"-#,##0.00', 7, 8],
  ['yyyy"年"m"月"', 27, 36, 50, 52, 57],
  ['m"月"d"日"', 28, 29, 51, 53, 54, 58],
  ["m-d-yy", 30],
  ['yyyy"年"m"月"d"日"', 31],
  ['h"时"mm"分"', 32],
  ['h"时"mm"分"ss"秒"', 33],
  ['上午/下午h"时"mm"分"', 34, 55],
  ['上午/下午h"时"mm"分"ss"秒"', 35, 56],
  ['#,##0;-#,##0;"-"', 41],
  ['"¥"#,##0;"¥"-#,##0;"¥-"', 42],
  ['#,##0.00;-#,##0.00;"-"', 43],
  ['"¥"#,##0.00;"¥"-#,##0.00;"¥-"', 44],
];

export const builtInFormat = (id: number) =>
  regional.find(([, ...ids]) => ids.includes(id))?.[0] ?? getFormatFromId(id);

const DAYS_FROM_1900_TO_1904 = 1462;

/** Spells out the figures, as [DBNum1] and, for sums of money, [DBNum2] ask. */
function inChinese(text: string, style: string, isDate: boolean) {
  const digits = style === "2" ? financialDigits : chineseDigits;
  const whole = style === "2" ? financial : isDate ? chinese : chineseInFull;
  return text.replace(/(?<=\.)\d+|(\d+)/g, (figures, integer?: string) =>
    integer && !(isDate && integer.length === 4) ? whole(Number(integer)) : digits(figures),
  );
}

/** A value as Excel shows it in a column that is wide enough. */
export function shownAs(pattern: string, value: number | string, from1904 = false): string {
  const style = /\[DBNum([12])\]/i.exec(pattern)?.[1];
  const chineseWords = /上午\/下午|aaa/.test(pattern);
  const usual = pattern
    .replace(/\[DBNum\d\]/gi, "")
    .replace(/G\/通用格式/g, "General")
    .replace(/"[^"]*"|上午\/下午|a{3,4}/g, (word) => {
      if (word.startsWith('"')) return word;
      return word.startsWith("a") ? "d".repeat(word.length) : "AM/PM";
    });
  try {
    const isDate = isDateFormat(usual);
    // A length of time, such as [h]:mm, has no first day.
    const shifted = from1904 && isDate && typeof value === "number" && !/\[[hms]+\]/i.test(usual);
    const text = format(usual, shifted ? value + DAYS_FROM_1900_TO_1904 : value, {
      locale: chineseWords ? "zh-CN" : "",
      nbsp: false,
    });
    if (typeof value === "string") return text;
    return (style ? inChinese(text, style, isDate) : text).trim();
  } catch {
    return format("General", value);
  }
}
