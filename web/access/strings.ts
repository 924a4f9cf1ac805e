import { reaches } from "../../client/protocol/event-words.ts";
import { defineStrings } from "../language/strings.ts";

export const t = defineStrings({
  who: ["Who may use it", "访问权限", "存取權限"],
  always: [
    "The owner and admins always may, and so may the handlers of its steps.",
    "所有者、管理员和各环节的办理人始终可以访问。",
    "擁有者、管理員和各關卡的承辦人一律可以存取。",
  ],
  ...reaches,
  editors: ["May edit", "可编辑", "可編輯"],
  readers: ["May only read", "仅可查看", "僅可檢視"],
  shareOf: ["Sharing of “{{name}}”", "“{{name}}”的共享设置", "「{{name}}」的共用設定"],
  ownedBy: ["Owned by {{name}}", "所有者：{{name}}", "擁有者：{{name}}"],
  holderLoses: [
    "{{name}} is holding this file and will lose the lock. What they have not saved is kept as their draft.",
    "{{name}} 正在占用此文件，保存后其锁定将被解除，未保存的内容会保留为草稿。",
    "{{name}} 目前鎖定了這個檔案，儲存後對方會失去鎖定，未儲存的內容會保留為草稿。",
  ],
  checkOutEnds: [
    "{{name}} has this file checked out, and that will end. Their changes are on their own computer, and can no longer be checked in.",
    "{{name}} 已签出此文件，保存后签出即告结束。其修改仍在本人电脑上，将无法再签入。",
    "{{name}} 已簽出這個檔案，儲存後簽出即告結束。對方的修改仍在自己的電腦上，將無法再簽入。",
  ],
  stepsDecide: [
    "While this file has steps, only the current step’s handlers edit it.",
    "此文件设有流程，只有当前环节的办理人可以编辑。",
    "這個檔案設有流程，只有目前關卡的承辦人可以編輯。",
  ],
  followed: [
    "The form has taken this over, and kept your own changes.",
    "表单已同步这些变更，并保留了你的修改。",
    "表單已同步這些變更，並保留了你的修改。",
  ],
  shared: ["Sharing saved", "共享设置已保存", "已儲存共用設定"],
});
