import type {
  AccountEventType,
  DocumentEventType,
  Event,
  EventType,
  LockEventType,
} from "../../client/protocol/index.ts";
import { formatTime } from "../language/format.ts";
import { defineStrings, type Translations } from "../language/strings.ts";
import { nameOf } from "./name-of.ts";

const lockTypes = {
  acquired: ["Locked", "锁定", "鎖定"],
  released: ["Let go", "解锁", "解鎖"],
  expired: ["Lock ran out", "锁定超时", "鎖定逾時"],
  broken: ["Force-unlocked", "强制解锁", "強制解鎖"],
  replaced: ["Taken over", "接管", "接手"],
  committed: ["Saved", "保存", "儲存"],
  away: ["Went away", "暂时离开", "暫時離開"],
  back: ["Came back", "重新上线", "重新上線"],
  continued: ["Continued", "继续编辑", "繼續編輯"],
  rescheduled: ["New end time", "调整到期时间", "調整到期時間"],
  due_soon: ["Falling due", "即将到期", "即將到期"],
  queued: ["Joined the line", "排队等候", "排隊等候"],
  left: ["Left the line", "取消排队", "取消排隊"],
} as const satisfies Translations<LockEventType>;

const documentTypes = {
  created: ["Uploaded", "上传", "上傳"],
  renamed: ["Renamed", "重命名", "重新命名"],
  deleted: ["Moved to the bin", "移入回收站", "移到資源回收筒"],
  recovered: ["Restored from the bin", "从回收站还原", "從資源回收筒還原"],
  purged: ["Erased", "彻底删除", "永久刪除"],
  encoding_changed: ["Encoding chosen", "指定编码", "指定編碼"],
  access_changed: ["Sharing changed", "修改共享设置", "變更共用設定"],
  owner_changed: ["New owner", "变更所有者", "變更擁有者"],
  steps_changed: ["Steps changed", "修改流程", "變更流程"],
  submitted: ["Submitted", "提交", "送出"],
  returned: ["Returned", "退回", "退回"],
  reopened: ["Reopened", "重新打开", "重新開啟"],
  assigned: ["Task given", "分配待办", "指派待辦"],
} as const satisfies Translations<DocumentEventType>;

const accountTypes = {
  person_added: ["Person added", "添加人员", "新增人員"],
  person_changed: ["Person changed", "修改人员", "變更人員"],
  person_disabled: ["Person disabled", "停用人员", "停用人員"],
  password_changed: ["Password changed", "修改密码", "變更密碼"],
  signed_in: ["Signed in", "登录", "登入"],
  signed_out: ["Signed out", "退出登录", "登出"],
  app_added: ["App registered", "注册应用", "註冊應用程式"],
  app_changed: ["App changed", "修改应用", "變更應用程式"],
  key_created: ["Key made", "新建密钥", "建立金鑰"],
  key_revoked: ["Key revoked", "吊销密钥", "撤銷金鑰"],
  policy_changed: ["Policy changed", "修改策略", "變更原則"],
  downloaded: ["Downloaded", "下载", "下載"],
  backup_restored: ["Restored from a backup", "从备份恢复", "從備份還原"],
  webhook_added: ["Webhook added", "添加 Webhook", "新增 Webhook"],
  webhook_changed: ["Webhook changed", "修改 Webhook", "變更 Webhook"],
  webhook_removed: ["Webhook removed", "删除 Webhook", "移除 Webhook"],
  webhook_skipped: ["Webhook message skipped", "跳过 Webhook 消息", "略過 Webhook 訊息"],
} as const satisfies Translations<AccountEventType>;

const types = { ...lockTypes, ...documentTypes, ...accountTypes };
const typeName = defineStrings(types);

const t = defineStrings({
  locks: ["Locks", "锁定", "鎖定"],
  documents: ["Documents", "文档", "文件"],
  accounts: ["Accounts", "账号", "帳號"],
  checkedOut: ["Checked out", "签出", "簽出"],
  turn: ["Turn came", "轮到处理", "輪到處理"],
  version: ["Version {{version}}", "第 {{version}} 版", "第 {{version}} 版"],
  until: ["Until {{time}}", "至 {{time}}", "至 {{time}}"],
  by: ["{{name}}, by {{actor}}", "{{name}}（由 {{actor}} 操作）", "{{name}}（由 {{actor}} 操作）"],
});

/** A newer server may log a type that this page does not know. */
const nameOfType = (type: string) => (type in types ? typeName(type as EventType) : type);

/** Every type, as the grouped options of a select. */
export const typeOptions = (
  [
    ["locks", lockTypes],
    ["documents", documentTypes],
    ["accounts", accountTypes],
  ] as const
).map(([group, table]) => ({
  group: t(group),
  items: Object.keys(table).map((value) => ({ value, label: nameOfType(value) })),
}));

/** Saving a free file takes a check-out of no length, which the person never asked for. */
const isCheckOut = ({ kind, at, expiresAt }: Event) => kind === "checkout" && expiresAt !== at;

export function whatHappened(event: Event): string {
  if (event.type === "acquired" && isCheckOut(event)) return t(event.turn ? "turn" : "checkedOut");
  return nameOfType(event.type);
}

export function toWhom(event: Event): string {
  const { userId, actor } = event;
  const name = nameOf(event);
  return actor && actor.userId !== userId ? t("by", { name, actor: nameOf(actor) }) : name;
}

/** The facts that go with the type, without the reason that someone wrote. */
export function particulars(event: Event): string {
  const { type, step, version, formerName, name, expiresAt } = event;
  return [
    type !== "steps_changed" && step,
    type === "committed" && version && t("version", { version }),
    formerName && name && `${formerName} → ${name}`,
    isCheckOut(event) && expiresAt && t("until", { time: formatTime(expiresAt) }),
  ]
    .filter(Boolean)
    .join(" · ");
}
