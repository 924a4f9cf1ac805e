import type { NamedEvent } from "../../client/protocol/index.ts";
import { whatHappened } from "../events/describe.ts";
import { nameOf } from "../events/name-of.ts";
import { newsOf } from "../follow/news.ts";
import { formatTime } from "../language/format.ts";
import { defineStrings } from "../language/strings.ts";
import { noticeOfRun } from "../workflow/notices.ts";

export const t = defineStrings({
  hint: [
    "What concerns you, whether or not you were here.",
    "与你有关的消息，离线期间的也会保留。",
    "與你有關的通知，離線期間的也會保留。",
  ],
  none: ["Nothing so far", "暂无消息", "目前沒有通知"],
  noneHint: [
    "You are told here when a task comes, your turn comes, someone asks for a file that you hold, or something that you follow changes.",
    "收到待办、轮到你编辑、有人在等你占用的文件，或你关注的内容有变更时，都会在这里通知你。",
    "收到待辦、輪到你編輯、有人在等你鎖定的檔案，或你追蹤的項目有變更時，都會在這裡通知你。",
  ],
  unread: ["New", "未读", "未讀"],
  queued: [
    "{{name}} asks for “{{file}}”",
    "{{name}} 正在等你交出“{{file}}”",
    "{{name}} 正在等你交出「{{file}}」",
  ],
  turn: ["It is your turn with “{{file}}”", "轮到你编辑“{{file}}”了", "輪到你編輯「{{file}}」了"],
  dueSoon: [
    "Your check-out of “{{file}}” falls due soon: {{time}}",
    "你签出的“{{file}}”即将到期：{{time}}",
    "你簽出的「{{file}}」即將到期：{{time}}",
  ],
  expired: [
    "Your check-out of “{{file}}” ran out",
    "你签出的“{{file}}”已到期解锁",
    "你簽出的「{{file}}」已到期解鎖",
  ],
  turnPassed: [
    "Your turn with “{{file}}” has passed",
    "你未及时接手“{{file}}”，已顺延",
    "你未及時接手「{{file}}」，已順延",
  ],
  broken: [
    "{{actor}} ended your lock on “{{file}}”",
    "{{actor}} 解除了你对“{{file}}”的锁定",
    "{{actor}} 解除了你對「{{file}}」的鎖定",
  ],
  save_kept: [
    "Your save of “{{file}}” on the drive did not go in. It is in your drafts",
    "你在网络驱动器上对“{{file}}”的保存未生效，内容已存入草稿",
    "你在網路磁碟機上對「{{file}}」的儲存未生效，內容已留在草稿",
  ],
  save_lost: [
    "Your save of “{{file}}” on the drive did not go in, and no draft could be kept. Save a copy elsewhere",
    "你在网络驱动器上对“{{file}}”的保存未生效，也未能存为草稿，请另存一份",
    "你在網路磁碟機上對「{{file}}」的儲存未生效，也無法留為草稿，請另存一份",
  ],
  left: [
    "{{actor}} ended your place in the line for “{{file}}”",
    "{{actor}} 取消了你对“{{file}}”的排队",
    "{{actor}} 取消了你對「{{file}}」的排隊",
  ],
  replaced: [
    "{{actor}} took over “{{file}}” from you",
    "{{actor}} 从你手中接管了“{{file}}”",
    "{{actor}} 從你手上接手了「{{file}}」",
  ],
});

export function headline(event: NamedEvent): string {
  const { userName: name, turn } = event;
  const file = event.documentName ?? event.fileId;
  const actor = nameOf(event.actor ?? event);
  switch (event.type) {
    case "queued":
      return t("queued", { name, file });
    case "acquired":
      return t("turn", { file });
    case "save_kept":
    case "save_lost":
      return t(event.type, { file: event.documentName ?? event.name ?? "" });
    case "due_soon":
      return t("dueSoon", { file, time: formatTime(event.expiresAt ?? event.at) });
    case "expired":
      return t(turn ? "turnPassed" : "expired", { file });
    case "broken":
    case "left":
    case "replaced":
      return t(event.type, { actor, file });
    default:
      return noticeOfRun(event, file) ?? newsOf(event) ?? `${whatHappened(event)}: ${file}`;
  }
}
