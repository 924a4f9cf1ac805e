import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  hint: [
    "Editing in the browser needs all three connections.",
    "在线编辑需要以下三个方向都能连通。",
    "線上編輯需要以下三個方向都能連通。",
  ],
  again: ["Check again", "重新检查", "重新檢查"],
  outcome: [
    "{{direction}}: {{outcome}}",
    "{{direction}}：{{outcome}}",
    "{{direction}}：{{outcome}}",
  ],
  works: ["works", "正常", "正常"],
  fails: ["fails", "不通", "不通"],
  trying: ["checking…", "正在检查…", "正在檢查…"],
  untried: ["needs the two above", "需先解决上面的问题", "需先解決上面的問題"],

  toEditor: ["From Doorplate to the editor", "从 Doorplate 到编辑器", "從 Doorplate 到編輯器"],
  toEditorAdvice: [
    "Check DOORPLATE_WOPI_URL, and that the editor is running. ONLYOFFICE has WOPI turned off until you turn it on.",
    "请检查 DOORPLATE_WOPI_URL，并确认编辑器正在运行。ONLYOFFICE 默认关闭 WOPI，需手动开启。",
    "請檢查 DOORPLATE_WOPI_URL，並確認編輯器正在執行。ONLYOFFICE 預設關閉 WOPI，需手動開啟。",
  ],
  fromBrowser: ["From this browser to the editor", "从本浏览器到编辑器", "從這個瀏覽器到編輯器"],
  fromBrowserAdvice: [
    "Set DOORPLATE_WOPI_PUBLIC_URL to an address that people’s computers reach. If Doorplate is on https, the editor must be too, with a certificate that they trust.",
    "请将 DOORPLATE_WOPI_PUBLIC_URL 设为员工电脑能访问的地址。如果 Doorplate 使用 https，编辑器也必须使用 https，且证书受信任。",
    "請將 DOORPLATE_WOPI_PUBLIC_URL 設為同仁電腦能連線的位址。若 Doorplate 使用 https，編輯器也必須使用 https，且憑證受信任。",
  ],
  fromEditor: ["From the editor to Doorplate", "从编辑器到 Doorplate", "從編輯器到 Doorplate"],
  fromEditorAdvice: [
    "No call came. Set DOORPLATE_WOPI_CALLBACK_URL to an address that the editor’s server reaches, and allow that host in the editor’s own settings.",
    "未收到编辑器的请求。请将 DOORPLATE_WOPI_CALLBACK_URL 设为编辑器所在服务器能访问的地址，并在编辑器的配置中允许该主机。",
    "未收到編輯器的請求。請將 DOORPLATE_WOPI_CALLBACK_URL 設為編輯器所在伺服器能連線的位址，並在編輯器的設定中允許該主機。",
  ],
  proofAdvice: [
    "The call came, but its signature was not accepted.",
    "已收到编辑器的请求，但其签名未通过校验。",
    "已收到編輯器的請求，但其簽章未通過驗證。",
  ],
});
