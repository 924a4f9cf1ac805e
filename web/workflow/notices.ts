import type { NamedEvent } from "../../client/protocol/index.ts";
import { nameFor } from "../events/describe.ts";
import { nameOf } from "../events/name-of.ts";
import { formatTime } from "../language/format.ts";
import { defineStrings } from "../language/strings.ts";

/** By the type of the event. */
const notices = {
  assigned: [
    "{{actor}} sent you “{{file}}” for “{{step}}”",
    "{{actor}} 发来“{{file}}”，请你办理“{{step}}”",
    "{{actor}} 送來「{{file}}」，請你處理「{{step}}」",
  ],
  unassigned: [
    "“{{file}}” is no longer your task, by {{actor}}’s doing",
    "{{actor}} 的操作取消了你对“{{file}}”的待办",
    "{{actor}} 的操作取消了你對「{{file}}」的待辦",
  ],
  voided: [
    "{{actor}} changed “{{file}}” after you signed. Please sign “{{step}}” again",
    "{{actor}} 在你签署后修改了“{{file}}”，请重新签署“{{step}}”",
    "{{actor}} 在你簽核後修改了「{{file}}」，請重新簽核「{{step}}」",
  ],
  copied_in: [
    "{{actor}} copied you in on “{{file}}”",
    "{{actor}} 将“{{file}}”抄送给你",
    "{{actor}} 將「{{file}}」知會你",
  ],
  reminded: [
    "{{actor}} reminds you of “{{file}}”",
    "{{actor}} 催办：请尽快办理“{{file}}”",
    "{{actor}} 催辦：請盡快處理「{{file}}」",
  ],
  task_due: [
    "Your task on “{{file}}” falls due soon: {{time}}",
    "你的待办“{{file}}”即将到期：{{time}}",
    "你的待辦「{{file}}」即將到期：{{time}}",
  ],
  task_overdue: [
    "Your task on “{{file}}” is overdue: it was due {{time}}",
    "你的待办“{{file}}”已于 {{time}} 逾期",
    "你的待辦「{{file}}」已在 {{time}} 逾期",
  ],
  returned: [
    "{{actor}} returned “{{file}}” at “{{step}}”",
    "{{actor}} 在“{{step}}”环节退回了“{{file}}”",
    "{{actor}} 在「{{step}}」關卡退回了「{{file}}」",
  ],
  rejected: [
    "{{actor}} rejected “{{file}}”",
    "{{actor}} 驳回了“{{file}}”",
    "{{actor}} 駁回了「{{file}}」",
  ],
  cancelled: [
    "{{actor}} cancelled the approval of “{{file}}”",
    "{{actor}} 撤销了“{{file}}”的审批",
    "{{actor}} 撤銷了「{{file}}」的簽核",
  ],
  finished: ["“{{file}}” has passed its last step", "“{{file}}”已办结", "「{{file}}」已結案"],
} as const;

const t = defineStrings({
  ...notices,
  cameBack: [
    "{{actor}} returned “{{file}}” to you for “{{step}}”",
    "{{actor}} 将“{{file}}”退回至你的“{{step}}”环节",
    "{{actor}} 將「{{file}}」退回至你的「{{step}}」關卡",
  ],
  cameBackToStarter: [
    "{{actor}} returned “{{file}}” to you",
    "{{actor}} 将“{{file}}”退回给你",
    "{{actor}} 將「{{file}}」退回給你",
  ],
  standingIn: [
    "{{notice}} (for {{name}})",
    "{{notice}}（代 {{name}}）",
    "{{notice}}（代 {{name}}）",
  ],
});

const isNotice = (type: string): type is keyof typeof notices => Object.hasOwn(notices, type);

/** Undefined unless it is news of a run. */
export function noticeOfRun(event: NamedEvent, file: string) {
  const { type, actor, returned, step = "", dueAt = event.at } = event;
  if (!isNotice(type)) return undefined;
  const key = type === "assigned" && returned ? (step ? "cameBack" : "cameBackToStarter") : type;
  const doer = actor ? nameOf(actor) : nameFor(event);
  const notice = t(key, { actor: doer, file, step, time: formatTime(dueAt) });
  const toldFor = (actor ?? type.startsWith("task_")) && event.for;
  return toldFor ? t("standingIn", { notice, name: nameOf(toldFor) }) : notice;
}
