import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  versions: ["Versions", "历史版本", "版本紀錄"],
  version: ["Version {{version}}", "第 {{version}} 版", "第 {{version}} 版"],
  current: ["Current", "当前", "目前"],
  actionsFor: [
    "Actions for version {{version}}",
    "第 {{version}} 版的操作",
    "第 {{version}} 版的操作",
  ],
  view: ["View", "查看", "檢視"],
  download: ["Download", "下载", "下載"],
  compare: ["Compare", "对比", "比較"],
  restore: ["Restore", "恢复", "還原"],
  restoreOf: [
    "Restore version {{version}}?",
    "要恢复第 {{version}} 版吗？",
    "要還原第 {{version}} 版嗎？",
  ],
  restoreHint: [
    "Its content is saved as a new version. Version {{current}} stays in the list.",
    "其内容将保存为一个新版本，第 {{current}} 版仍保留在历史版本中。",
    "它的內容會儲存為新版本，第 {{current}} 版仍保留在版本紀錄中。",
  ],
  restored: [
    "Restored version {{version}} as version {{saved}}",
    "已将第 {{version}} 版恢复为第 {{saved}} 版",
    "已將第 {{version}} 版還原為第 {{saved}} 版",
  ],
  sitting: [
    "Versions {{from}} to {{version}}, saved in one sitting.",
    "第 {{from}} 至 {{version}} 版出自同一次编辑。",
    "第 {{from}} 至 {{version}} 版出自同一次編輯。",
  ],
  unfold: ["Show each", "逐个显示", "逐一顯示"],
  fold: ["Fold autosaves", "收起自动保存的版本", "收合自動儲存的版本"],
  restoredFrom: [
    "Restored from version {{version}}",
    "恢复自第 {{version}} 版",
    "還原自第 {{version}} 版",
  ],
});
