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
  unsavedMerge: ["Merged but not saved", "已合并，尚未保存", "已合併，尚未儲存"],
  overtaken: [
    "Not saved, because the file had changed",
    "文件已有新版本，未能保存",
    "檔案已有新版本，無法儲存",
  ],
  refused: [
    "Not saved, because you no longer held the file",
    "当时已不再占用此文件，未能保存",
    "當時已不再鎖定這個檔案，無法儲存",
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
  stillTyped: [
    "You are editing this file in another tab. Text that is still unsaved there will be kept as a draft again.",
    "你正在另一个标签页中编辑此文件，那里尚未保存的内容会重新存入草稿。",
    "你正在另一個分頁編輯這個檔案，那裡尚未儲存的內容會重新存入草稿。",
  ],
  saveAsVersion: ["Save as new version", "保存为新版本", "儲存為新版本"],
  saveOf: ["Save this draft of “{{name}}”", "保存“{{name}}”的草稿", "儲存「{{name}}」的草稿"],
  replaces: [
    "{{name}} saved version {{version}} ({{time}}), and your draft does not have those changes. They will be found only in the earlier versions.",
    "{{name}} 已于 {{time}} 保存了第 {{version}} 版，你的草稿不含这些修改。保存后，它们只能在历史版本中找到。",
    "{{name}} 已在 {{time}} 儲存第 {{version}} 版，你的草稿不含這些修改。儲存後，只能在版本紀錄中找到它們。",
  ],
  mayNotSave: [
    "You cannot edit this file now, so the draft cannot become a version. It stays yours to download.",
    "你目前不能编辑此文件，因此草稿无法保存为新版本。草稿仍会保留，可以下载。",
    "你目前無法編輯這個檔案，因此草稿無法儲存為新版本。草稿仍會保留，可以下載。",
  ],
  converts: [
    "This draft is UTF-8 with a mark, and the file is not. Saving it changes the file’s encoding. To choose, use Compare and merge.",
    "这份草稿是带标记的 UTF-8，与文件现有编码不同，保存后文件的编码会改变。如需选择编码，请使用“对比合并”。",
    "這份草稿是帶標記的 UTF-8，與檔案現有編碼不同，儲存後檔案的編碼會改變。如要選擇編碼，請使用「比較並合併」。",
  ],
  comment: ["What changed? (optional)", "修改说明（选填）", "修改說明（選填）"],
  saved: [
    "Saved the draft as version {{version}}",
    "草稿已保存为第 {{version}} 版",
    "草稿已儲存為第 {{version}} 版",
  ],

  compare: ["Compare", "对比", "比較"],
  merge: ["Compare and merge", "对比合并", "比較並合併"],
  mergeOf: ["Merge your draft of “{{name}}”", "合并“{{name}}”的草稿", "合併「{{name}}」的草稿"],
  currentSide: [
    "Version {{version}}, by {{name}}",
    "第 {{version}} 版（{{name}}）",
    "第 {{version}} 版（{{name}}）",
  ],
  draftSide: ["Your text, as it will be saved", "你的内容（将按此保存）", "你的內容（將依此儲存）"],
  merged: [
    "The changes up to version {{version}} did not touch yours, and are already on the right.",
    "截至第 {{version}} 版的修改与你的修改没有冲突，已自动并入右侧。",
    "截至第 {{version}} 版的修改與你的修改沒有衝突，已自動併入右側。",
  ],
  mergeHint: [
    "On the right, green is yours and amber is a conflict. You can also type there.",
    "右侧绿色为你的修改，黄色为冲突之处，也可以直接在右侧输入。",
    "右側綠色是你的修改，黃色是衝突之處，也可以直接在右側輸入。",
  ],
  conflicts: [
    {
      one: "You and version {{version}} changed the same lines in 1 place. Choose what stands there. The other changes are already merged.",
      other:
        "You and version {{version}} changed the same lines in {{count}} places. Choose what stands at each. The other changes are already merged.",
    },
    "有 {{count}} 处与第 {{version}} 版改到了同一位置，请逐处选择保留哪一方。其余修改已自动并入。",
    "有 {{count}} 處與第 {{version}} 版改到相同位置，請逐一選擇要保留哪一方。其餘修改已自動併入。",
  ],
  baseGone: [
    {
      one: "The version that your draft began with is no longer kept or cannot be read, so nothing is merged for you. It differs from version {{version}} in 1 place: choose what stands there.",
      other:
        "The version that your draft began with is no longer kept or cannot be read, so nothing is merged for you. It differs from version {{version}} in {{count}} places: choose what stands at each.",
    },
    "草稿所基于的版本已不再保留或无法读取，因此不能自动合并。它与第 {{version}} 版有 {{count}} 处不同，请逐处选择。",
    "草稿所依據的版本已不再保留或無法讀取，因此不能自動合併。它與第 {{version}} 版有 {{count}} 處不同，請逐一選擇。",
  ],
  noBase: [
    {
      one: "It is not known which version your draft began with, so nothing is merged for you. It differs from version {{version}} in 1 place: choose what stands there.",
      other:
        "It is not known which version your draft began with, so nothing is merged for you. It differs from version {{version}} in {{count}} places: choose what stands at each.",
    },
    "无法确定草稿基于哪个版本，因此不能自动合并。它与第 {{version}} 版有 {{count}} 处不同，请逐处选择。",
    "無法判斷草稿來自哪個版本，因此不能自動合併。它與第 {{version}} 版有 {{count}} 處不同，請逐一選擇。",
  ],
  settled: [
    "Every conflict with version {{version}} is settled.",
    "与第 {{version}} 版的冲突已全部处理。",
    "與第 {{version}} 版的衝突已全部處理。",
  ],
  newer: [
    "{{name}} has since saved version {{version}}. It is merged in once these conflicts are settled.",
    "{{name}} 又保存了第 {{version}} 版，处理完这些冲突后会自动并入。",
    "{{name}} 又儲存了第 {{version}} 版，處理完這些衝突後會自動併入。",
  ],
  lookAgain: [
    "Not saved, because {{name}} saved version {{version}} first. It is now merged in above: look again, then save.",
    "{{name}} 先保存了第 {{version}} 版，本次未能保存。该版本已并入上方内容，请核对后再保存。",
    "{{name}} 先儲存了第 {{version}} 版，這次未能儲存。該版本已併入上方內容，請核對後再儲存。",
  ],
  dropTyping: [
    "Discard what you typed here?",
    "要放弃在这里输入的内容吗？",
    "要捨棄在這裡輸入的內容嗎？",
  ],
  dropTypingHint: [
    "The draft that you began with stays as it was.",
    "原来的草稿保持不变。",
    "原本的草稿維持不變。",
  ],
  nothingToMergeWith: [
    "The file was deleted, or is no longer shared with you, so there is nothing to merge with. Your draft is safe, and you can download it.",
    "文件已被删除，或不再对你开放，因此无法合并。你的草稿完好，可以下载。",
    "檔案已被刪除，或不再對你開放，因此無法合併。你的草稿完好，可以下載。",
  ],
  conflict: [
    "Conflict {{number}}, at line {{line}}",
    "冲突 {{number}}（第 {{line}} 行）",
    "衝突 {{number}}（第 {{line}} 行）",
  ],
  mine: ["Keep mine", "保留我的", "保留我的"],
  theirs: ["Keep theirs", "保留对方的", "保留對方的"],
  both: ["Keep both", "两者都保留", "兩者都保留"],
  mySide: ["You wrote", "你的内容", "你的內容"],
  theirSide: ["{{name}} saved", "{{name}} 的内容", "{{name}} 的內容"],
  noLines: ["Nothing here", "此处没有内容", "這裡沒有內容"],
  settledByTyping: ["Settled by your typing", "已由你手动修改", "已由你手動修改"],
  labelMine: ["[Conflict: mine]", "【冲突：我的内容】", "【衝突：我的內容】"],
  labelTheirs: ["[Conflict: {{name}}]", "【冲突：{{name}} 的内容】", "【衝突：{{name}} 的內容】"],
  labelEnd: ["[End of conflict]", "【冲突结束】", "【衝突結束】"],
  keepForLater: ["Keep as a draft", "存为草稿", "存成草稿"],
});
