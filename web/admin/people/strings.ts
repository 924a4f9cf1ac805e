import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  hint: ["Who can sign in.", "可以登录系统的人员。", "可以登入系統的人員。"],
  search: ["Search people", "搜索人员", "搜尋人員"],
  name: ["Name", "姓名", "姓名"],
  role: ["Role", "角色", "角色"],
  status: ["Status", "状态", "狀態"],
  admin: ["Admin", "管理员", "管理員"],
  member: ["Member", "普通成员", "一般成員"],
  active: ["Active", "正常", "啟用中"],
  disabled: ["Disabled", "已停用", "已停用"],
  adminHint: [
    "May read every document, force-unlock, and manage people and apps.",
    "可以查看所有文档、强制解锁，并管理人员和应用。",
    "可以檢視所有文件、強制解鎖，並管理人員和應用程式。",
  ],
  add: ["Add a person", "添加人员", "新增人員"],
  addAction: ["Add", "添加", "新增"],
  added: ["Added {{name}}", "已添加 {{name}}", "已新增 {{name}}"],
  edit: ["Edit", "编辑", "編輯"],
  editOf: ["Edit {{name}}", "编辑 {{name}}", "編輯 {{name}}"],
  newPassword: ["Give a new password", "重置密码", "重設密碼"],
  newPasswordOf: ["New password for {{name}}", "重置 {{name}} 的密码", "重設 {{name}} 的密碼"],
  newPasswordHint: [
    "They are signed out everywhere, and sign in again with this password.",
    "此人在所有设备上都会退出登录，之后需使用新密码。",
    "這個人在所有裝置上都會登出，之後須使用新密碼。",
  ],
  passwordSet: ["{{name}} has a new password", "已重置 {{name}} 的密码", "已重設 {{name}} 的密碼"],
  disable: ["Disable", "停用", "停用"],
  disableOf: ["Disable {{name}}?", "停用 {{name}}？", "要停用 {{name}} 嗎？"],
  disableHint: [
    "They are cut off at once and their locks end. Their files, versions and drafts stay.",
    "此人将立即无法使用系统，其锁定随即解除；文件、版本和草稿都会保留。",
    "這個人會立即無法使用系統，鎖定也會解除；檔案、版本和草稿都會保留。",
  ],
  enable: ["Enable", "启用", "啟用"],
});
