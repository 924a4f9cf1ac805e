import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  tasks: ["Waiting for me", "待办", "待辦"],
  handled: ["Handled by me", "已办", "已辦"],
  started: ["Started by me", "我发起的", "我發起的"],
  tasksNone: ["Nothing is waiting for you", "暂无待办", "目前沒有待辦事項"],
  tasksHint: [
    "A file appears here the moment it reaches one of your steps.",
    "文件一流转到你的环节，就会出现在这里。",
    "檔案一送到你的關卡，就會出現在這裡。",
  ],
  handledNone: ["You have handled nothing yet", "暂无已办", "還沒有已辦事項"],
  handledHint: [
    "Files whose tasks you have acted on stay here.",
    "你办理过的文件会留在这里。",
    "你處理過的檔案會留在這裡。",
  ],
  startedNone: ["You have started nothing yet", "你还没有发起过审批", "你還沒有發起過簽核"],
  startedHint: [
    "Choose “Start an approval” in a file’s menu.",
    "在文件的菜单中选择“发起审批”。",
    "在檔案的選單中選擇「發起簽核」。",
  ],
  with: ["Waiting for", "当前办理人", "目前承辦人"],
  youFor: ["You, for {{name}}", "你（代 {{name}}）", "你（代 {{name}}）"],
  startedBy: ["Started by {{name}}", "{{name}} 发起", "{{name}} 發起"],
  due: ["Due", "办理期限", "處理期限"],
  overdue: ["Overdue", "已逾期", "已逾期"],

  cover: ["Cover for leave", "设置代理", "設定代理"],
  coverOf: ["Cover for {{name}}", "为 {{name}} 设置代理", "為 {{name}} 設定代理"],
  coverHint: [
    "In this period the stand-in may read the files that are waiting, and act on them. They see nothing else, and the record names both people.",
    "在此期间，代理人可以查看并办理待办文件，但看不到其他文件；记录中会同时写明两人。",
    "在這段期間，代理人可以檢視並處理待辦檔案，但看不到其他檔案；紀錄中會同時寫明兩人。",
  ],
  standIn: ["Stand-in", "代理人", "代理人"],
  from: ["From", "开始时间", "開始時間"],
  to: ["Until", "结束时间", "結束時間"],
  badPeriod: [
    "The end must be after the start, and in the future.",
    "结束时间须晚于开始时间，且不能早于现在。",
    "結束時間須晚於開始時間，且不能早於現在。",
  ],
  notOneself: ["Choose another person.", "请选择其他人。", "請選擇其他人。"],
  endCover: ["End the cover", "取消代理", "取消代理"],
  coveredBy: [
    "{{name}} stands in for you from {{from}} until {{to}}.",
    "{{from}} 至 {{to}}，由 {{name}} 代理你的待办。",
    "{{from}} 至 {{to}}，由 {{name}} 代理你的待辦。",
  ],
  covering: [
    "You stand in for {{name}} from {{from}} until {{to}}.",
    "{{from}} 至 {{to}}，由你代理 {{name}} 的待办。",
    "{{from}} 至 {{to}}，由你代理 {{name}} 的待辦。",
  ],
});
