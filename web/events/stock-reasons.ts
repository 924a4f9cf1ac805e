import { stockReasons } from "../../client/protocol/stock-reasons.ts";
import { defineStrings, type Translations } from "../language/strings.ts";

type Key = keyof typeof stockReasons;

const t = defineStrings({
  accessChanged: [stockReasons.accessChanged, "文件的共享设置已更改。", "檔案的共用設定已變更。"],
  deleted: [stockReasons.deleted, "文件已被删除。", "檔案已被刪除。"],
  newOwner: [stockReasons.newOwner, "文件已更换所有者。", "檔案已更換擁有者。"],
  stepMoved: [stockReasons.stepMoved, "当前环节已不由你办理。", "目前的關卡已不由你承辦。"],
  disabled: [stockReasons.disabled, "账号已停用。", "帳號已停用。"],
  noLongerAdmin: [stockReasons.noLongerAdmin, "账号已不再是管理员。", "帳號已不再是管理員。"],
  keyRevoked: [stockReasons.keyRevoked, "密钥已吊销。", "金鑰已撤銷。"],
  signedOut: [stockReasons.signedOut, "已退出登录。", "已登出。"],
  restored: [stockReasons.restored, "已从备份恢复", "已從備份還原"],
} as const satisfies Translations<Key>);

/** What a person wrote stays as it is. */
export function translateReason(reason: string): string {
  const key = (Object.keys(stockReasons) as Key[]).find((name) => stockReasons[name] === reason);
  return key ? t(key) : reason;
}
