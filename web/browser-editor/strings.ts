import { defineStrings } from "../language/strings.ts";

export const t = defineStrings({
  edit: ["Edit in the browser", "在线编辑", "線上編輯"],
  editorOf: ["Editor of {{name}}", "“{{name}}”的编辑器", "「{{name}}」的編輯器"],
  silent: [
    "The editor at {{origin}} has not answered yet. If nothing appears, it is down or out of this computer’s reach: tell an admin.",
    "{{origin}} 上的编辑器仍未响应。如果一直没有内容，可能是它已停止运行或本机无法访问，请告知管理员。",
    "{{origin}} 上的編輯器仍未回應。若一直沒有內容，可能是它已停止運作或這台電腦無法連線，請告知管理員。",
  ],

  view: ["How to show it", "显示方式", "顯示方式"],
  faithful: ["Faithful view", "原样查看", "原樣檢視"],
  quick: ["Quick preview", "快速预览", "快速預覽"],
  viewOf: ["View of {{name}}", "“{{name}}”的内容", "「{{name}}」的內容"],
  behind: [
    "This is version {{shown}}. Version {{version}} has been saved since.",
    "当前显示的是第 {{shown}} 版，之后已保存第 {{version}} 版。",
    "目前顯示的是第 {{shown}} 版，之後已儲存第 {{version}} 版。",
  ],
  showNewest: ["Show the newest", "查看最新版", "檢視最新版"],

  takeOverFrom: [
    "Take over from {{program}}?",
    "要从 {{program}} 接管吗？",
    "要從 {{program}} 接手嗎？",
  ],
  takeOverHint: [
    "You have this file open in {{program}}. If you have just closed it there, wait a few seconds for its last save. Once you take over, whatever it still sends is kept as a draft, and is not in the file.",
    "你已在 {{program}} 中打开此文件。如果刚刚关闭，请稍等几秒，让它完成最后一次保存。接管之后，它再提交的内容只会存入草稿，不会写入文件。",
    "你已在 {{program}} 中開啟這個檔案。若剛剛關閉，請稍等幾秒，讓它完成最後一次儲存。接手之後，它再送出的內容只會存入草稿，不會寫入檔案。",
  ],
  takeOver: ["Take over", "接管", "接手"],

  done: ["Done", "结束编辑", "結束編輯"],
  close: ["Close the editor", "关闭编辑器", "關閉編輯器"],
  back: ["Back to the file", "返回文件", "回到檔案"],
  saved: [
    "Saved as version {{version}}.",
    "已保存为第 {{version}} 版。",
    "已儲存為第 {{version}} 版。",
  ],
  closing: [
    "Waiting for the editor to finish…",
    "正在等待编辑器完成保存…",
    "正在等待編輯器完成儲存…",
  ],
  closingHint: [
    "It saves any last changes, then lets go of the file. You may close this page.",
    "编辑器会保存最后的修改，然后解除锁定。现在可以关闭此页面。",
    "編輯器會儲存最後的修改，然後解除鎖定。現在可以關閉這個頁面。",
  ],
  letGo: [
    "This editor no longer holds the file",
    "此编辑器已不再锁定该文件",
    "這個編輯器已不再鎖定該檔案",
  ],
  reopen: [
    "To go on, close it and open the file again. Any unsaved changes go to your drafts.",
    "如需继续，请关闭后重新打开。未保存的修改会存入草稿。",
    "若要繼續，請關閉後重新開啟。未儲存的修改會存入草稿。",
  ],
  offline: [
    "Whether the editor’s saves arrive is not known until it is back.",
    "恢复连接前，无法得知编辑器的保存是否成功。",
    "恢復連線前，無法得知編輯器是否儲存成功。",
  ],

  barred: [
    "This editor can no longer save to the file",
    "此编辑器已无法保存到该文件",
    "這個編輯器已無法儲存到該檔案",
  ],
  nowHeld: ["{{name}} has it now.", "文件现由 {{name}} 占用。", "檔案目前由 {{name}} 鎖定。"],
  newer: [
    "Version {{version}} was saved from elsewhere.",
    "第 {{version}} 版已在别处保存。",
    "第 {{version}} 版已在其他地方儲存。",
  ],
  willBeKept: [
    "When you save or close the editor, your changes go to your drafts.",
    "保存或关闭编辑器时，你的修改会存入草稿。",
    "儲存或關閉編輯器時，你的修改會存入草稿。",
  ],
  kept: [
    "Your changes up to {{time}} are kept as a draft.",
    "截至 {{time}} 的修改已存入草稿。",
    "截至 {{time}} 的修改已存入草稿。",
  ],
  tokenEnded: [
    "Its access has ended, so no draft can be kept. Download a copy from the editor before you close it.",
    "其访问权限已失效，无法保存草稿。关闭前请先从编辑器下载一份副本。",
    "它的存取權限已失效，無法保存草稿。關閉前請先從編輯器下載一份副本。",
  ],
});
