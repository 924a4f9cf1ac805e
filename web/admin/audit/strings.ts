import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  hint: [
    "Who did what, to documents, in apps and to accounts.",
    "文档、接入应用和账号的全部操作记录。",
    "文件、應用程式和帳號的所有操作紀錄。",
  ],
  export: ["Export as CSV", "导出 CSV", "匯出 CSV"],
  time: ["Time", "时间", "時間"],
  event: ["Event", "事件", "事件"],
  subject: ["Concerning", "对象", "對象"],
  person: ["Person", "人员", "人員"],
  app: ["App", "应用", "應用程式"],
  any: ["Any", "全部", "全部"],
  from: ["From", "开始日期", "開始日期"],
  to: ["To", "结束日期", "結束日期"],
  onlyFile: ["Show only “{{name}}”", "只看“{{name}}”", "只看「{{name}}」"],
  onlyPerson: ["Show only {{name}}", "只看 {{name}}", "只看 {{name}}"],
  showingFile: ["Only “{{name}}”", "仅“{{name}}”", "僅「{{name}}」"],
  showingUser: ["Only {{name}} of {{app}}", "仅 {{app}} 的 {{name}}", "僅 {{app}} 的 {{name}}"],
  userOf: ["User of {{app}}", "{{app}} 的用户", "{{app}} 的使用者"],
  erased: ["Erased document", "已彻底删除的文档", "已永久刪除的文件"],
  clear: ["Clear the filters", "清除筛选", "清除篩選"],
});
