import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  typeChanges: [
    "With a different ending, the file may no longer open in the same program.",
    "更改扩展名后，文件可能无法正常打开。",
    "變更副檔名後，檔案可能無法正常開啟。",
  ],
  noSlashes: ["A name cannot contain / or \\.", "名称不能包含 / 或 \\。", "名稱不能包含 / 或 \\。"],
  create: ["Create", "创建", "建立"],
  inherits: [
    "It has the same access as the folder that it is in.",
    "权限与所在文件夹相同。",
    "權限與所在的資料夾相同。",
  ],
  yoursAlone: [
    "Only you and the admins can see it until you share it.",
    "共享之前，只有你和管理员能看到。",
    "共用之前，只有你和管理員看得到。",
  ],

  deleteOf: ["Delete {{what}}?", "删除{{what}}？", "要刪除{{what}}嗎？"],
  deleteHint: [
    {
      one: "It goes to the bin with all its versions, and can be restored from there.",
      other: "They go to the bin with all their versions, and can be restored from there.",
    },
    "文件及其所有版本将移入回收站，之后仍可还原。",
    "檔案和所有版本都會移到資源回收筒，之後仍可還原。",
  ],
  deleteFolderHint: [
    {
      one: "It goes to the bin with all that is in it, and can be restored from there.",
      other: "They go to the bin with all that is in them, and can be restored from there.",
    },
    "文件夹会连同其中的全部内容移入回收站，之后仍可还原。",
    "資料夾會連同其中的所有內容移到資源回收筒，之後仍可還原。",
  ],
  reasonHint: [
    "This deletes a finished approval. The log keeps your reason.",
    "将删除已办结的审批文件，原因会记入日志。",
    "將刪除已結案的簽核檔案，原因會記入紀錄。",
  ],
  deleted: ["Moved {{what}} to the bin", "{{what}}已移入回收站", "已將{{what}}移到資源回收筒"],

  moveOf: ["Move {{what}}", "移动{{what}}", "移動{{what}}"],
  moveTo: [
    "Move {{what}} to “{{name}}”?",
    "将{{what}}移到“{{name}}”？",
    "要將{{what}}移到「{{name}}」嗎？",
  ],
  moveHere: ["Move here", "移到这里", "移到這裡"],
  moveAnyway: ["Move all the same", "仍然移动", "仍要移動"],
  readersChange: [
    "This changes who can read",
    "移动后，可查看的人会改变",
    "移動後，可檢視的人會改變",
  ],
  gaining: ["Gains access: {{names}}", "获得权限：{{names}}", "取得權限：{{names}}"],
  losing: ["Loses access: {{names}}", "失去权限：{{names}}", "失去權限：{{names}}"],
  everyoneElse: [
    "Everyone who is not named there",
    "未在目标位置获得授权的所有人",
    "未在目標位置獲得授權的所有人",
  ],
  everyone: ["Everyone", "所有人", "所有人"],

  checkOutOf: ["Check out {{what}}", "签出{{what}}", "簽出{{what}}"],
  checkedOut: ["Checked out {{what}}", "已签出{{what}}", "已簽出{{what}}"],
});
