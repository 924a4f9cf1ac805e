import { defineStrings } from "../language/strings.ts";

export const t = defineStrings({
  myDrafts: ["My drafts", "我的草稿", "我的草稿"],
  hint: [
    "What you typed or sent that is not in a saved version. Only you can see it.",
    "尚未保存为正式版本的内容，只有你自己可见。",
    "尚未儲存為正式版本的內容，只有你自己看得到。",
  ],
  none: ["You have no drafts", "没有草稿", "沒有草稿"],
  noneHint: [
    "Unsaved text and refused check-ins are kept here.",
    "未保存的修改和未能签入的文件都会存放在这里。",
    "未儲存的修改和無法簽入的檔案都會存放在這裡。",
  ],
  yourDrafts: ["Your drafts of this file", "你在此文件上的草稿", "你在這個檔案的草稿"],
  autosave: ["Typed but not saved", "尚未保存的修改", "尚未儲存的修改"],
  inBrowser: [
    "Typed but not saved, in this browser only",
    "尚未保存的修改，仅存于本机浏览器",
    "尚未儲存的修改，只存在這個瀏覽器",
  ],
  overtaken: [
    "Not saved, because the file had changed",
    "文件已有新版本，未能保存",
    "檔案已有新版本，無法儲存",
  ],
  refused: [
    "Not saved, because you no longer held the file",
    "当时未持有此文件，未能保存",
    "當時未持有這個檔案，無法儲存",
  ],
  basedOn: ["Based on version {{version}}", "基于第 {{version}} 版", "依據第 {{version}} 版"],

  download: ["Download", "下载", "下載"],
  discard: ["Discard", "删除", "捨棄"],
  discardOf: [
    "Discard this draft of “{{name}}”?",
    "要删除“{{name}}”的这份草稿吗？",
    "要捨棄「{{name}}」的這份草稿嗎？",
  ],
  discardHint: [
    "This cannot be undone. The saved versions are not touched.",
    "删除后无法找回，已保存的版本不受影响。",
    "捨棄後無法復原，已儲存的版本不受影響。",
  ],
  saveAsVersion: ["Save as new version", "保存为新版本", "儲存為新版本"],
  saveOf: ["Save this draft of “{{name}}”", "保存“{{name}}”的草稿", "儲存「{{name}}」的草稿"],
  replaces: [
    "{{name}} saved version {{version}} ({{time}}), and your draft does not have those changes. They will be found only in the earlier versions.",
    "{{name}} 已于 {{time}} 保存了第 {{version}} 版，你的草稿不含这些修改。保存后，它们只能在历史版本中找到。",
    "{{name}} 已在 {{time}} 儲存第 {{version}} 版，你的草稿不含這些修改。儲存後，只能在版本紀錄中找到它們。",
  ],
  comment: ["What changed? (optional)", "修改说明（选填）", "修改說明（選填）"],
  saved: [
    "Saved the draft as version {{version}}",
    "草稿已保存为第 {{version}} 版",
    "草稿已儲存為第 {{version}} 版",
  ],

  merge: ["Compare and merge", "对比合并", "比較並合併"],
  mergeOf: ["Merge your draft of “{{name}}”", "合并“{{name}}”的草稿", "合併「{{name}}」的草稿"],
  currentSide: [
    "Version {{version}}, by {{name}}",
    "第 {{version}} 版（{{name}}）",
    "第 {{version}} 版（{{name}}）",
  ],
  draftSide: ["Your text, as it will be saved", "你的内容（将按此保存）", "你的內容（將依此儲存）"],
  mergeHint: [
    "Type on the right, or use an arrow to take a passage from the left.",
    "可直接在右侧修改，或点击箭头采用左侧的段落。",
    "可直接在右側修改，或按箭頭採用左側的段落。",
  ],
  merged: [
    "The changes up to version {{version}} did not touch yours, and are already on the right.",
    "截至第 {{version}} 版的修改与你的修改没有冲突，已自动并入右侧。",
    "截至第 {{version}} 版的修改與你的修改沒有衝突，已自動併入右側。",
  ],
  conflicts: [
    {
      one: "You and version {{version}} changed the same lines in 1 place, where the right side has your text. Check it before saving. The other changes are already merged.",
      other:
        "You and version {{version}} changed the same lines in {{count}} places, where the right side has your text. Check them before saving. The other changes are already merged.",
    },
    "有 {{count}} 处与第 {{version}} 版改到了同一位置，右侧保留的是你的内容，请核对后再保存。其余修改已自动并入。",
    "有 {{count}} 處與第 {{version}} 版改到相同位置，右側保留的是你的內容，請核對後再儲存。其餘修改已自動併入。",
  ],
  noBase: [
    "Nothing from version {{version}} could be merged for you. Check each difference before saving.",
    "无法自动并入第 {{version}} 版的修改，请逐处核对后再保存。",
    "無法自動併入第 {{version}} 版的修改，請逐一核對後再儲存。",
  ],
  keepForLater: ["Keep as a draft", "存为草稿", "存成草稿"],
});
