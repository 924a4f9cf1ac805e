import { defineStrings } from "../language/strings.ts";

export const t = defineStrings({
  search: ["Search files", "搜索文件", "搜尋檔案"],
  name: ["Name", "名称", "名稱"],
  status: ["Status", "状态", "狀態"],
  saved: ["Last saved", "最近保存", "最近儲存"],
  facts: [
    "{{size}} · version {{version}}",
    "{{size}} · 第 {{version}} 版",
    "{{size}} · 第 {{version}} 版",
  ],
  restricted: ["Only named people may read it", "仅指定人员可查看", "僅限指定人員檢視"],
  finished: ["Finished", "已办结", "已結案"],
  atStep: [
    "{{step}} ({{number}}/{{total}})",
    "{{step}}（{{number}}/{{total}}）",
    "{{step}}（{{number}}/{{total}}）",
  ],
  noFiles: ["No files yet", "还没有文件", "還沒有任何檔案"],
  noFilesHint: [
    "Drop files anywhere on this page, or choose Upload.",
    "把文件拖到此页面，或点击“上传”。",
    "將檔案拖曳到這個頁面，或按「上傳」。",
  ],
  edit: ["Edit", "编辑", "編輯"],
  open: ["Open", "打开", "開啟"],
  openReadOnly: ["Open read-only", "以只读方式打开", "以唯讀方式開啟"],
  download: ["Download", "下载", "下載"],
  rename: ["Rename", "重命名", "重新命名"],
  steps: ["Steps", "设置流程", "設定流程"],
  share: ["Sharing", "共享设置", "共用設定"],
  typeChanges: [
    "With a different ending, the file may no longer open in the same program.",
    "更改扩展名后，文件可能无法正常打开。",
    "變更副檔名後，檔案可能無法正常開啟。",
  ],
  noSlashes: ["A name cannot contain / or \\.", "名称不能包含 / 或 \\。", "名稱不能包含 / 或 \\。"],
  delete: ["Delete", "删除", "刪除"],
  deleteOf: ["Delete “{{name}}”?", "删除“{{name}}”？", "要刪除「{{name}}」嗎？"],
  deleteHint: [
    "It goes to the bin with all its versions, and can be restored from there.",
    "文件及其所有版本将移入回收站，之后仍可还原。",
    "檔案和所有版本都會移到資源回收筒，之後仍可還原。",
  ],
  deleted: [
    "Moved “{{name}}” to the bin",
    "“{{name}}”已移入回收站",
    "已將「{{name}}」移到資源回收筒",
  ],

  upload: ["Upload", "上传", "上傳"],
  uploadOf: [
    { one: "Upload a file", other: "Upload {{count}} files" },
    "上传 {{count}} 个文件",
    "上傳 {{count}} 個檔案",
  ],
  dropHere: ["Drop to upload", "松开即可上传", "放開即可上傳"],
  progressOf: ["Uploading {{name}}", "正在上传 {{name}}", "正在上傳 {{name}}"],
  uploaded: [
    { one: "Uploaded 1 file", other: "Uploaded {{count}} files" },
    "已上传 {{count}} 个文件",
    "已上傳 {{count}} 個檔案",
  ],
  stopped: ["Upload stopped", "上传已停止", "上傳已停止"],
  stoppedAfter: [
    "Upload stopped after {{stored}} of {{total}} files",
    "上传已停止，{{total}} 个文件中已上传 {{stored}} 个",
    "上傳已停止，{{total}} 個檔案中已上傳 {{stored}} 個",
  ],
  mayHaveArrived: [
    "“{{name}}” may have arrived all the same. Look in the list before you upload it again.",
    "“{{name}}”可能已经上传成功，再次上传前请先查看文件列表。",
    "「{{name}}」可能已經上傳成功，再次上傳前請先查看檔案清單。",
  ],
  stored: ["Uploaded", "已上传", "已上傳"],
  sameName: [
    "A file of this name is already here, and this will be a second one. To update it instead, open it and check in.",
    "已有同名文件，上传后将并存。如果是要更新原文件，请打开它并签入。",
    "已有同名檔案，上傳後會同時存在。若要更新原本的檔案，請開啟它並簽入。",
  ],

  binHint: [
    "Deleted files stay here, with their versions, until they are erased.",
    "已删除的文件及其版本会保留在这里，直到被彻底删除。",
    "已刪除的檔案和版本會保留在這裡，直到永久刪除為止。",
  ],
  emptyBin: ["The bin is empty", "回收站是空的", "資源回收筒是空的"],
  owner: ["Owner", "所有者", "擁有者"],
  deletedAt: ["Deleted", "删除时间", "刪除時間"],
  restore: ["Restore", "还原", "還原"],
  restored: ["Restored “{{name}}”", "已还原“{{name}}”", "已還原「{{name}}」"],
  erase: ["Erase for good", "彻底删除", "永久刪除"],
  eraseOf: ["Erase “{{name}}” for good?", "彻底删除“{{name}}”？", "要永久刪除「{{name}}」嗎？"],
  eraseHint: [
    "Every version is erased. This cannot be undone.",
    "所有版本都将被删除，且无法恢复。",
    "所有版本都會刪除，而且無法復原。",
  ],

  checkOutsHint: [
    "Files that you hold. Nobody else can change them until you let go.",
    "你正在占用的文件。归还之前，其他人无法修改。",
    "你目前鎖定的檔案。歸還之前，其他人都無法修改。",
  ],
  noCheckOuts: ["You hold no files", "你没有签出任何文件", "你沒有簽出任何檔案"],
  noCheckOutsHint: [
    "Check a file out to work on it offline. It stays yours after you close the browser.",
    "签出文件后可以离线修改，关闭浏览器也不会解锁。",
    "簽出檔案後就能離線修改，關閉瀏覽器也不會解鎖。",
  ],
  checkIn: ["Check in", "签入", "簽入"],
  due: ["Due", "归还时间", "歸還期限"],

  tasksHint: [
    "Files that stand at a step that you handle.",
    "已流转到你所在环节的文件。",
    "已送到你負責關卡的檔案。",
  ],
  noTasks: ["Nothing is waiting for you", "暂无待办", "目前沒有待辦事項"],
  noTasksHint: [
    "A file appears here the moment it reaches one of your steps.",
    "文件一流转到你的环节，就会出现在这里。",
    "檔案一送到你的關卡，就會出現在這裡。",
  ],
  handlers: ["Handlers", "办理人", "承辦人"],
});
