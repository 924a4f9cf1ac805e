import { defineStrings } from "../language/strings.ts";

export const t = defineStrings({
  hint: [
    "Open and save your files from a drive letter, in WPS, Word or any other program. Each save is a version.",
    "把文件库映射为网络驱动器，用 WPS、Word 或其他任何程序直接打开和保存。每次保存都是一个版本。",
    "把檔案庫連線為網路磁碟機，用 WPS、Word 或其他任何程式直接開啟和儲存。每次儲存都是一個版本。",
  ],
  adminHint: [
    "Every device on which someone has mapped the library. Revoke one that is lost or no longer used.",
    "所有已映射文件库的设备。设备丢失或不再使用时，请吊销。",
    "所有已連線檔案庫的裝置。裝置遺失或不再使用時，請撤銷。",
  ],
  add: ["Connect a device", "连接设备", "連線裝置"],
  addAction: ["Make its password", "生成密码", "產生密碼"],
  none: ["No device is connected", "还没有连接任何设备", "還沒有連線任何裝置"],
  search: ["Search by person", "按人员搜索", "依人員搜尋"],
  device: ["Device", "设备", "裝置"],
  deviceHint: [
    "Such as “Office PC”. Colleagues may see it while you have a file open. Make one for each computer.",
    "例如“办公室电脑”。你打开文件时，同事可能会看到这个名称。每台电脑请单独连接。",
    "例如「辦公室電腦」。你開啟檔案時，同事可能會看到這個名稱。每部電腦請分別連線。",
  ],
  wantSecret: [
    "Also make an address that asks for no password",
    "同时生成一个免密码地址",
    "同時產生一個免密碼位址",
  ],
  secretHint: [
    "For when Windows refuses the password. Programs write a file’s address into what they save, so it works only from the network address that first uses it.",
    "适用于 Windows 不接受密码的情况。程序会把文件地址写进保存的内容里，因此该地址只能从首次使用它的 IP 地址访问。",
    "適用於 Windows 不接受密碼的情況。程式會把檔案位址寫進儲存的內容裡，因此該位址只能從首次使用它的 IP 位址存取。",
  ],
  person: ["Person", "人员", "人員"],
  made: ["Connected", "连接时间", "連線時間"],
  lastUsed: ["Last used", "最近使用", "最近使用"],
  never: ["Not yet", "尚未使用", "尚未使用"],
  hasSecret: ["Has a secret address", "有免密码地址", "有免密碼位址"],
  boundTo: [
    "Secret address only from {{address}}",
    "免密码地址仅限 {{address}}",
    "免密碼位址僅限 {{address}}",
  ],
  revoke: ["Revoke", "吊销", "撤銷"],
  revokeOf: ["Revoke “{{label}}”?", "吊销“{{label}}”？", "要撤銷「{{label}}」嗎？"],
  revokeHint: [
    "The drive stops working at once, and its locks end. A program that has a file open there can no longer save it.",
    "该驱动器将立即失效，它持有的锁定随之结束。正通过它打开文件的程序将无法再保存。",
    "該磁碟機會立即失效，它持有的鎖定也會結束。正透過它開啟檔案的程式將無法再儲存。",
  ],
  stepsFor: ["Connect “{{label}}”", "连接“{{label}}”", "連線「{{label}}」"],
  once: [
    "This is shown only now. Keep it open until the drive works.",
    "这些信息只显示这一次。请在驱动器可以使用后再关闭。",
    "這些資訊只會顯示這一次。請在磁碟機可以使用後再關閉。",
  ],
  leaving: [
    "The drive’s password cannot be shown again.",
    "离开后将无法再次查看驱动器的密码。",
    "離開後就無法再次檢視磁碟機的密碼。",
  ],
  address: ["Address", "地址", "位址"],
  secretAddress: ["Secret address", "免密码地址", "免密碼位址"],
  username: ["Username", "用户名", "使用者名稱"],
  password: ["Password", "密码", "密碼"],
  copyOf: ["Copy: {{label}}", "复制{{label}}", "複製{{label}}"],
  command: [
    "Or paste this into Command Prompt",
    "或将此命令粘贴到命令提示符",
    "或將此命令貼到命令提示字元",
  ],
  terminal: ["Or mount it with davfs2", "或用 davfs2 挂载", "或用 davfs2 掛載"],
  windows1: [
    "In File Explorer, right-click This PC and choose Map network drive.",
    "在文件资源管理器中右键单击“此电脑”，选择“映射网络驱动器”。",
    "在檔案總管中以滑鼠右鍵按一下「本機」，選擇「連線網路磁碟機」。",
  ],
  windows2: [
    "Paste the address as the folder, and press Finish.",
    "把地址粘贴到“文件夹”一栏，点击“完成”。",
    "把位址貼到「資料夾」欄位，按「完成」。",
  ],
  signIn: [
    "Give the username and password below, and let the computer remember them.",
    "输入下面的用户名和密码，并让电脑记住它们。",
    "輸入下面的使用者名稱和密碼，並讓電腦記住它們。",
  ],
  windowsHelp: [
    "If Windows keeps refusing the password, connect again with a secret address. On “System error 67”, start the WebClient service.",
    "如果 Windows 始终不接受密码，请改用免密码地址重新连接。出现“系统错误 67”时，请启动 WebClient 服务。",
    "如果 Windows 始終不接受密碼，請改用免密碼位址重新連線。出現「系統錯誤 67」時，請啟動 WebClient 服務。",
  ],
  mac1: [
    "In Finder, choose Go, then Connect to Server.",
    "在“访达”中选择“前往”>“连接服务器”。",
    "在 Finder 中選擇「前往」>「連接伺服器」。",
  ],
  paste: [
    "Paste the address, and press Connect.",
    "粘贴地址，点击“连接”。",
    "貼上位址，按「連線」。",
  ],
  linux1: [
    "In the file manager, choose Other Locations or Connect to Server.",
    "在文件管理器中选择“其他位置”或“连接到服务器”。",
    "在檔案管理員中選擇「其他位置」或「連線到伺服器」。",
  ],
});
