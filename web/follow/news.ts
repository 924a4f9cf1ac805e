import type { NamedEvent } from "../../client/protocol/index.ts";
import { nameFor } from "../events/describe.ts";
import { defineStrings } from "../language/strings.ts";

/** By the type of a follower's notice. */
const news = {
  created: [
    "{{name}} added “{{file}}”",
    "{{name}} 添加了“{{file}}”",
    "{{name}} 新增了「{{file}}」",
  ],
  committed: [
    "{{name}} saved “{{file}}”",
    "{{name}} 保存了“{{file}}”",
    "{{name}} 儲存了「{{file}}」",
  ],
  renamed: [
    "{{name}} renamed “{{former}}” to “{{file}}”",
    "{{name}} 将“{{former}}”重命名为“{{file}}”",
    "{{name}} 將「{{former}}」重新命名為「{{file}}」",
  ],
  moved: ["{{name}} moved “{{file}}”", "{{name}} 移动了“{{file}}”", "{{name}} 移動了「{{file}}」"],
  deleted: [
    "{{name}} deleted “{{file}}”",
    "{{name}} 删除了“{{file}}”",
    "{{name}} 刪除了「{{file}}」",
  ],
  recovered: [
    "{{name}} restored “{{file}}”",
    "{{name}} 还原了“{{file}}”",
    "{{name}} 還原了「{{file}}」",
  ],
  submitted: [
    "{{name}} submitted “{{file}}” at “{{step}}”",
    "{{name}} 在“{{step}}”环节提交了“{{file}}”",
    "{{name}} 在「{{step}}」關卡送出了「{{file}}」",
  ],
  reopened: [
    "{{name}} reopened “{{file}}”",
    "{{name}} 重新打开了“{{file}}”",
    "{{name}} 重新開啟了「{{file}}」",
  ],
  folder_created: [
    "{{name}} made the folder “{{file}}”",
    "{{name}} 新建了文件夹“{{file}}”",
    "{{name}} 建立了資料夾「{{file}}」",
  ],
  folder_renamed: [
    "{{name}} renamed a folder to “{{file}}”",
    "{{name}} 将文件夹重命名为“{{file}}”",
    "{{name}} 將資料夾重新命名為「{{file}}」",
  ],
  folder_moved: [
    "{{name}} moved the folder “{{file}}”",
    "{{name}} 移动了文件夹“{{file}}”",
    "{{name}} 移動了資料夾「{{file}}」",
  ],
  folder_deleted: [
    "{{name}} deleted the folder “{{file}}”",
    "{{name}} 删除了文件夹“{{file}}”",
    "{{name}} 刪除了資料夾「{{file}}」",
  ],
  folder_recovered: [
    "{{name}} restored the folder “{{file}}”",
    "{{name}} 还原了文件夹“{{file}}”",
    "{{name}} 還原了資料夾「{{file}}」",
  ],
} as const;

const t = defineStrings({
  ...news,
  resubmitted: [
    "{{name}} submitted “{{file}}” again",
    "{{name}} 重新提交了“{{file}}”",
    "{{name}} 重新送出了「{{file}}」",
  ],
});

/** Undefined unless it is a follower's notice. */
export function newsOf(event: NamedEvent) {
  const { type, name: file = "", formerName: former = "", step = "" } = event;
  if (!event.followed || !Object.hasOwn(news, type)) return undefined;
  const key = type === "submitted" && !step ? "resubmitted" : (type as keyof typeof news);
  return t(key, { name: nameFor(event), file, former, step });
}
