import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  hint: [
    "Share with a group, or make it a step’s handler. Each department is one already.",
    "可以把文件共享给群组，或让群组担任环节的办理人。每个部门自动成为一个群组。",
    "可以將檔案共用給群組，或讓群組擔任關卡的承辦人。每個部門會自動成為一個群組。",
  ],
  search: ["Search groups", "搜索群组", "搜尋群組"],
  none: ["No groups or departments yet", "还没有群组或部门", "尚無群組或部門"],
  name: ["Name", "名称", "名稱"],
  kind: ["Kind", "类型", "類型"],
  group: ["Group", "群组", "群組"],
  department: ["Department", "部门", "部門"],
  members: ["Members", "成员", "成員"],
  add: ["Make a group", "新建群组", "建立群組"],
  addAction: ["Make", "新建", "建立"],
  edit: ["Edit", "编辑", "編輯"],
  editOf: ["Members of {{name}}", "“{{name}}”的成员", "「{{name}}」的成員"],
  leavingHint: [
    "Whoever you take out loses what the group gave them at once, and any lock that depended on it.",
    "被移出的人将立即失去该群组带来的权限，相应的锁定也会解除。",
    "被移出的人會立即失去該群組帶來的權限，相關的鎖定也會解除。",
  ],
  revive: [
    "Give these members the access and steps of the removed group",
    "让这些成员获得已删除群组原有的权限和环节",
    "讓這些成員取得已移除群組原有的權限和關卡",
  ],
  remove: ["Remove", "删除", "移除"],
  removeOf: ["Remove {{name}}?", "删除群组“{{name}}”？", "要移除群組「{{name}}」嗎？"],
  removeHint: [
    "Its members lose what it gave them at once, and any lock that depended on it. A step that only this group handles waits until it is given another handler.",
    "成员将立即失去该群组带来的权限，相应的锁定也会解除。仅由该群组办理的环节，须另设办理人才能继续。",
    "成員會立即失去該群組帶來的權限，相關的鎖定也會解除。僅由該群組承辦的關卡，須另設承辦人才能繼續。",
  ],
});
