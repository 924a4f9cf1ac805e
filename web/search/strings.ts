import type { UnreadableCause } from "../../client/protocol/reading.ts";
import { defineStrings, type Translations } from "../language/strings.ts";

export const causeOf = defineStrings({
  scanned: ["a scan, with no text in it", "扫描件，不含文字", "掃描檔，不含文字"],
  encrypted: ["protected by a password", "已加密", "已加密"],
  damaged: ["the file is damaged", "文件已损坏", "檔案已損毀"],
  too_large: ["too large to read", "文件过大", "檔案過大"],
  unsupported: ["this kind of file is not read", "不支持此类文件", "不支援這類檔案"],
  unknown_encoding: ["its encoding is not known", "无法识别文字编码", "無法辨識文字編碼"],
} as const satisfies Translations<UnreadableCause>);

export const t = defineStrings({
  notSearchable: [
    "Not searchable: {{cause}}",
    "无法搜索内容：{{cause}}",
    "無法搜尋內容：{{cause}}",
  ],
  unsearchable: ["Files that are not searchable", "无法搜索内容的文件", "無法搜尋內容的檔案"],
});
