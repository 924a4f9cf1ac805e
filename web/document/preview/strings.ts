import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  previewOf: ["Preview of {{name}}", "{{name}} 的预览", "{{name}} 的預覽"],
  page: [
    "Page {{number}} of {{pages}}",
    "第 {{number}} 页，共 {{pages}} 页",
    "第 {{number}} 頁，共 {{pages}} 頁",
  ],
  pageUnreadable: ["This page cannot be shown.", "此页无法显示。", "這一頁無法顯示。"],
  empty: ["This file is empty", "此文件没有内容", "這個檔案沒有內容"],
  noPreview: [
    "No preview for this kind of file",
    "此类文件不支持在线预览",
    "這類檔案不支援線上預覽",
  ],
  noPreviewHint: [
    "Download it to read it. To change it, check it out.",
    "可下载后查看；如需修改，请先签出。",
    "可下載後檢視；如要修改，請先簽出。",
  ],
  tooLarge: ["Too large to preview", "文件过大，无法在线预览", "檔案太大，無法線上預覽"],
  tooLargeToEdit: [
    "Too large to edit in the page",
    "文件过大，无法在线编辑",
    "檔案太大，無法線上編輯",
  ],
  tooLargeHint: [
    "The page opens such files up to {{limit}}. Download it to read it. To change it, check it out.",
    "此类文件在线打开的上限为 {{limit}}。可下载后查看；如需修改，请先签出。",
    "這類檔案線上開啟的上限為 {{limit}}。可下載後檢視；如要修改，請先簽出。",
  ],
  unreadable: ["This file cannot be previewed", "无法预览此文件", "無法預覽這個檔案"],
  unreadableHint: [
    "It may have a password, be damaged, or not be what its name says. You can still download it.",
    "文件可能设有密码、已损坏，或实际格式与扩展名不符。你仍然可以下载。",
    "檔案可能設有密碼、已損毀，或實際格式與副檔名不符。你仍然可以下載。",
  ],
});
