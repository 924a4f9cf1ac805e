import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  previewOf: ["Preview of {{name}}", "{{name}} 的预览", "{{name}} 的預覽"],
  zoomIn: ["Zoom in", "放大", "放大"],
  zoomOut: ["Zoom out", "缩小", "縮小"],
  resetZoom: ["{{percent}}, reset zoom", "{{percent}}，恢复原始大小", "{{percent}}，恢復原始大小"],
  fullScreen: ["Full screen", "全屏", "全螢幕"],
  leaveFullScreen: ["Leave full screen", "退出全屏", "結束全螢幕"],
  inserted: ["Inserted", "插入", "插入"],
  deleted: ["Deleted", "删除", "刪除"],
  movedTo: ["Moved here", "移至此处", "移至此處"],
  movedFrom: ["Moved away", "已移走", "已移走"],
  formatted: ["Formatted", "格式更改", "格式變更"],
  noAuthor: ["Unknown author", "未知作者", "未知作者"],
  picture: ["Picture not shown", "图片未显示", "圖片未顯示"],
  chart: ["Chart not shown", "图表未显示", "圖表未顯示"],
  object: ["Object not shown", "对象未显示", "物件未顯示"],
  embedded: ["Embedded file not shown", "嵌入的文件未显示", "內嵌的檔案未顯示"],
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
  unpacksHint: [
    "It unpacks to more than the page opens. Download it to read it.",
    "文件解压后超出在线打开的上限。可下载后查看。",
    "檔案解壓縮後超出線上開啟的上限。可下載後檢視。",
  ],
  encryptedHint: [
    "It has a password. Download it to read it.",
    "文件设有密码。可下载后查看。",
    "檔案設有密碼。可下載後檢視。",
  ],
  unreadable: ["This file cannot be previewed", "无法预览此文件", "無法預覽這個檔案"],
  unreadableHint: [
    "It may have a password, be damaged, or not be what its name says. You can still download it.",
    "文件可能设有密码、已损坏，或实际格式与扩展名不符。你仍然可以下载。",
    "檔案可能設有密碼、已損毀，或實際格式與副檔名不符。你仍然可以下載。",
  ],
});
