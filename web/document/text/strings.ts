import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  textOf: ["Text of {{name}}", "{{name}} 的内容", "{{name}} 的內容"],
  empty: ["This file is empty.", "此文件没有内容。", "這個檔案沒有內容。"],
  typeHere: ["Start typing…", "在此输入…", "在這裡輸入…"],
  view: ["Show as", "显示方式", "顯示方式"],
  preview: ["Preview", "预览", "預覽"],
  source: ["Text", "源文本", "原始文字"],
  image: ["[Image: {{alt}}]", "[图片：{{alt}}]", "[圖片：{{alt}}]"],

  readOnly: [
    "Version {{version}} · read-only",
    "第 {{version}} 版 · 只读",
    "第 {{version}} 版 · 唯讀",
  ],
  savedAs: [
    "Saved as version {{version}}",
    "已保存为第 {{version}} 版",
    "已儲存為第 {{version}} 版",
  ],
  saving: ["Saving…", "正在保存…", "正在儲存…"],
  unsaved: ["Not saved yet", "尚未保存", "尚未儲存"],
  server: ["Not saved yet · draft kept", "尚未保存 · 已存入草稿", "尚未儲存 · 已存入草稿"],
  browser: [
    "Not saved yet · draft kept in this browser",
    "尚未保存 · 草稿暂存在本机浏览器",
    "尚未儲存 · 草稿暫存在這個瀏覽器",
  ],
  nowhere: [
    "Not saved yet · no draft kept",
    "尚未保存 · 草稿也未能保存",
    "尚未儲存 · 草稿也無法保存",
  ],
  resumed: [
    "Going on with your draft of {{time}}",
    "已恢复 {{time}} 的草稿",
    "已還原 {{time}} 的草稿",
  ],
  showSaved: ["Show the saved version", "查看已保存的版本", "檢視已儲存的版本"],
  keptOnLeaving: [
    "Your unsaved changes are in My drafts.",
    "未保存的修改已存入“我的草稿”。",
    "未儲存的修改已存入「我的草稿」。",
  ],
  keptInBrowser: [
    "Your unsaved changes are kept in this browser, and go to My drafts once it is back in touch.",
    "未保存的修改暂存在本机浏览器，恢复连接或重新登录后会存入“我的草稿”。",
    "未儲存的修改暫存在這個瀏覽器，恢復連線或重新登入後會存入「我的草稿」。",
  ],
  keptInTab: [
    "Your unsaved changes are in My drafts, but only in this tab. Leave it open until they are sent.",
    "未保存的修改已存入“我的草稿”，但目前只在此标签页中。上传完成前请勿关闭。",
    "未儲存的修改已存入「我的草稿」，但目前只在這個分頁中。上傳完成前請勿關閉。",
  ],

  comment: ["What changed? (optional)", "修改说明（选填）", "修改說明（選填）"],
  save: ["Save", "保存", "儲存"],
  saveAndHandOver: ["Save and hand over", "保存并移交", "儲存並移交"],
  handOver: ["Hand over", "移交", "移交"],
  saveAndCheckIn: ["Save and check in", "保存并签入", "儲存並簽入"],
  endCheckOut: ["End the check-out", "结束签出", "結束簽出"],
  done: ["Done", "结束编辑", "結束編輯"],
  notSaved: ["Not saved", "未能保存", "無法儲存"],
  refusedButKept: [
    "Not saved. Your text is kept as a draft.",
    "未能保存，内容已存入草稿。",
    "無法儲存，內容已存入草稿。",
  ],
  saveFirst: ["Save your changes?", "要保存修改吗？", "要儲存修改嗎？"],
  saveFirstHint: [
    "Others see your changes only once they are saved. A draft is yours alone.",
    "保存之后，其他人才能看到你的修改。草稿只有你自己可见。",
    "儲存之後，其他人才看得到你的修改。草稿只有你自己看得到。",
  ],
  saveAndStop: ["Save and finish", "保存并结束", "儲存並結束"],
  keepAndStop: ["Keep them as a draft", "存为草稿", "存成草稿"],
  discardAndStop: ["Discard them", "放弃修改", "捨棄修改"],

  notUtf8: ["This text is not in UTF-8", "此文件不是 UTF-8 编码", "這個檔案不是 UTF-8 編碼"],
  pickEncoding: [
    "Pick the sample that reads correctly. The file is saved in the same encoding. If none does, download the file and open it in another program.",
    "请选择显示正常的一项。保存时会沿用该编码。如果都不正常，请下载后用其他程序打开。",
    "請選擇顯示正常的一項。儲存時會沿用該編碼。如果都不正常，請下載後用其他程式開啟。",
  ],
  unclear: [
    "The encoding of this text is not clear",
    "无法确定此文件的编码",
    "無法確定這個檔案的編碼",
  ],
  unfit: [
    "It cannot be read as: {{encodings}}",
    "无法按以下编码读取：{{encodings}}",
    "無法以下列編碼讀取：{{encodings}}",
  ],
  changeEncoding: ["Change encoding", "更改编码", "變更編碼"],
  "UTF-8": ["UTF-8", "UTF-8", "UTF-8"],
  GB18030: [
    "GB18030 · Simplified Chinese, also GBK",
    "GB18030 · 简体中文（含 GBK、GB2312）",
    "GB18030 · 簡體中文（含 GBK、GB2312）",
  ],
  Big5: ["Big5 · Traditional Chinese", "Big5 · 繁体中文", "Big5 · 繁體中文"],
  "UTF-16LE": [
    "UTF-16LE · “Unicode” on Windows",
    "UTF-16LE · 即 Windows 的“Unicode”",
    "UTF-16LE · 即 Windows 的「Unicode」",
  ],
  "UTF-16BE": ["UTF-16BE · big-endian", "UTF-16BE · 大端序", "UTF-16BE · 大端序"],
  "Windows-1252": [
    "Windows-1252 · Western European",
    "Windows-1252 · 西欧语言",
    "Windows-1252 · 西歐語言",
  ],
  convertTitle: [
    "Which encoding should it be saved in?",
    "要用哪种编码保存？",
    "要用哪種編碼儲存？",
  ],
  convert: ["Save as {{encoding}}", "存为 {{encoding}}", "存為 {{encoding}}"],
  firstBeyondAscii: [
    "“{{character}}” is the first character in this table that depends on an encoding. Excel and WPS read UTF-8 on any computer, because it is saved with a mark. An older program may expect the office’s own encoding.",
    "“{{character}}”是此表格中第一个与编码有关的字符。存为 UTF-8 时会带上标记，Excel 和 WPS 在任何电脑上都能正确打开；较旧的程序可能只认本单位惯用的编码。",
    "「{{character}}」是這個表格中第一個與編碼有關的字元。存為 UTF-8 時會加上標記，Excel 和 WPS 在任何電腦上都能正確開啟；較舊的程式可能只認得本單位慣用的編碼。",
  ],
  lacks: [
    "{{encoding}} cannot hold “{{character}}”. UTF-8 holds every character, but an old program that expects {{encoding}} may misread the file. To stay with {{encoding}}, remove the character.",
    "{{encoding}} 编码无法保存“{{character}}”。UTF-8 可以保存所有字符，但只支持 {{encoding}} 的旧程序打开时可能出现乱码。如需沿用 {{encoding}}，请删除该字符。",
    "{{encoding}} 編碼無法儲存「{{character}}」。UTF-8 可以儲存所有字元，但只支援 {{encoding}} 的舊程式開啟時可能出現亂碼。如要沿用 {{encoding}}，請刪除該字元。",
  ],
});
