import { topics } from "../../../client/protocol/event-words.ts";
import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  hint: [
    "Send notices and lock events to another system, signed, with retries.",
    "把消息和锁定事件推送给其他系统，带签名，失败会自动重试。",
    "將通知和鎖定事件傳送給其他系統，附有簽章，失敗時會自動重試。",
  ],
  none: ["No webhooks yet", "还没有 Webhook", "還沒有任何 Webhook"],
  noneHint: [
    "Add one to pass notices on to your mail or chat system.",
    "添加后，即可把消息转发到邮件或即时通讯系统。",
    "新增之後，就能將通知轉送到電子郵件或即時通訊系統。",
  ],
  add: ["Add a webhook", "添加 Webhook", "新增 Webhook"],
  addAction: ["Add", "添加", "新增"],
  added: ["The webhook is added", "Webhook 已添加", "已新增 Webhook"],
  secret: ["Signing secret", "签名密钥", "簽章金鑰"],
  url: ["Address", "接收地址", "接收位址"],
  topics: ["What to send", "推送内容", "傳送內容"],
  ...topics,
  status: ["Status", "状态", "狀態"],
  working: ["Working", "正常", "正常"],
  untried: ["Nothing sent yet", "尚未推送", "尚未傳送"],
  paused: ["Paused", "已暂停", "已暫停"],
  failing: ["Failing", "推送失败", "傳送失敗"],
  backlog: ["{{number}} waiting", "{{number}} 条待推送", "{{number}} 則待傳送"],
  retryAt: ["Next try {{time}}", "{{time}} 重试", "{{time}} 重試"],
  deliveredAt: ["Last delivered", "最近送达", "最近送達"],
  edit: ["Edit", "编辑", "編輯"],
  editOf: ["Edit the webhook", "编辑 Webhook", "編輯 Webhook"],
  retry: ["Try again now", "立即重试", "立即重試"],
  pause: ["Pause", "暂停", "暫停"],
  resume: ["Resume", "恢复", "恢復"],
  remove: ["Remove", "删除", "移除"],
  removeOf: ["Remove this webhook?", "删除此 Webhook？", "要移除這個 Webhook 嗎？"],
  removeHint: [
    "Nothing more goes to {{url}}, not even what is still waiting.",
    "不会再向 {{url}} 推送任何内容，包括尚未送达的事件。",
    "不會再傳送任何內容到 {{url}}，包括尚未送達的事件。",
  ],
});
