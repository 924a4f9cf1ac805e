import { stringify } from "csv-stringify/sync";

/** Excel would turn these into numbers, dates or truth values: 00123, 1-2, 3月5日, 1E5, TRUE. */
const LOOKS_LIKE_A_VALUE = /^[\s(.$¥￥€£]*\p{Nd}|^\s*(true|false|#|[a-z]{3,9}[ /-]?\d+\s*$)/iu;

/** A trailing tab is invisible in a cell, and keeps it text. */
export const text = (value?: string | null) =>
  value && LOOKS_LIKE_A_VALUE.test(value) ? `${value}\t` : value;

// The byte-order mark is how Excel knows UTF-8; without it, Chinese is garbled.
export const row = (cells: unknown[], bom = false) =>
  stringify([cells], {
    bom,
    record_delimiter: "windows",
    escape_formulas: true,
    quoted_match: /[\t\r\n;]/,
  });
