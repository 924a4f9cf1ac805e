import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  banner: ["Who has this file", "文件占用状态", "檔案鎖定狀態"],
  connecting: ["Checking who has this file…", "正在查询占用状态…", "正在查詢鎖定狀態…"],
  opening: ["Opening to edit…", "正在进入编辑…", "正在開啟編輯…"],
  gone: [
    "This file was deleted, or is no longer shared with you",
    "此文件已被删除，或不再对你开放",
    "這個檔案已被刪除，或不再對你開放",
  ],

  free: ["Nobody is editing", "当前无人编辑", "目前沒有人編輯"],
  freeToEdit: [
    "While you edit it, others can only read it.",
    "你编辑期间，其他人只能查看。",
    "你編輯期間，其他人只能檢視。",
  ],
  otherWays: [
    "Open it in your desktop program, or check it out and drop it back here.",
    "请用桌面程序打开，或签出修改后拖回此页面。",
    "請用桌面程式開啟，或簽出修改後拖回這個頁面。",
  ],
  freeToCheckOut: [
    "Check it out, change it on your computer, then drop it back here.",
    "签出后在本机修改，改完拖回此页面即可签入。",
    "簽出後在電腦上修改，改完拖回這個頁面即可簽入。",
  ],
  readOnly: ["Read-only", "只读", "唯讀"],
  mayNotEdit: [
    "You can read, copy and download this file, but not change it.",
    "你可以查看、复制和下载，但不能修改此文件。",
    "你可以檢視、複製和下載，但無法修改這個檔案。",
  ],

  lockedBy: [
    "Locked by {{name}}",
    "{{name}} 正在编辑，文件已锁定",
    "{{name}} 正在編輯，檔案已鎖定",
  ],
  phone: ["Phone", "电话", "電話"],
  editingSince: ["Editing since {{since}}.", "{{since}} 开始编辑。", "{{since}} 開始編輯。"],
  editingIn: [
    "Open in {{program}} since {{since}}.",
    "{{since}} 起在 {{program}} 中打开。",
    "{{since}} 起在 {{program}} 中開啟。",
  ],
  openIn: ["Open in {{program}}.", "已在 {{program}} 中打开。", "已在 {{program}} 中開啟。"],
  away: [
    "Away since {{since}}. Unless they come back, it frees itself at {{until}}.",
    "对方已于 {{since}} 离开；如未返回，文件将于 {{until}} 自动解锁。",
    "對方已於 {{since}} 離開；若未返回，檔案將於 {{until}} 自動解鎖。",
  ],
  checkedOutBy: ["Checked out by {{name}}", "{{name}} 已签出此文件", "{{name}} 已簽出這個檔案"],
  checkedOutSince: [
    "Since {{since}}, due back by {{until}}.",
    "{{since}} 签出，应于 {{until}} 前归还。",
    "{{since}} 簽出，應於 {{until}} 前歸還。",
  ],
  note: ["Note: {{note}}", "备注：{{note}}", "備註：{{note}}"],
  turnOf: ["It is {{name}}’s turn", "现在轮到 {{name}}", "現在輪到 {{name}}"],
  turnPasses: [
    "The turn passes on at {{until}} unless it is taken up.",
    "{{until}} 前未接手，将顺延给下一位。",
    "{{until}} 前未接手，將順延給下一位。",
  ],
  mayAsk: [
    "You can read, copy and download it, or ask to be next.",
    "你可以查看、复制和下载，也可以申请排队编辑。",
    "你可以檢視、複製和下載，也可以申請排隊編輯。",
  ],
  mayRead: [
    "You can read, copy and download it.",
    "你可以查看、复制和下载。",
    "你可以檢視、複製和下載。",
  ],

  youEdit: ["You are editing", "你正在编辑", "你正在編輯"],
  othersRead: ["Others can only read.", "其他人只能查看。", "其他人只能檢視。"],
  staysOut: [
    "It stays checked out until {{until}}.",
    "签出有效期至 {{until}}。",
    "簽出期限至 {{until}}。",
  ],
  unconfirmed: [
    "No connection. You can keep typing, and save once it is back.",
    "连接已断开。你可以继续输入，恢复连接后再保存。",
    "連線已中斷。你可以繼續輸入，恢復連線後再儲存。",
  ],
  checkedOutByYou: ["Checked out by you", "你已签出此文件", "你已簽出這個檔案"],
  yourTurn: ["It is your turn", "轮到你了", "輪到你了"],
  elsewhere: [
    "You are editing this elsewhere",
    "你正在别处编辑此文件",
    "你正在其他地方編輯這個檔案",
  ],
  otherTab: [
    "In another tab or on another device, since {{since}}.",
    "{{since}} 起在另一个标签页或设备上打开。",
    "{{since}} 起在另一個分頁或裝置上開啟。",
  ],

  brokenBy: [
    "{{name}} unlocked this file, so you can no longer edit",
    "{{name}} 已强制解锁，你无法继续编辑",
    "{{name}} 已強制解鎖，你無法繼續編輯",
  ],
  broken: [
    "This file was unlocked, so you can no longer edit",
    "文件已被解锁，你无法继续编辑",
    "檔案已被解鎖，你無法繼續編輯",
  ],
  replacedBy: ["{{name}} took this file over", "{{name}} 已接管此文件", "{{name}} 已接手這個檔案"],
  continued: [
    "You continued in another tab or on another device",
    "你已转到另一个标签页或设备上继续编辑",
    "你已改在另一個分頁或裝置上繼續編輯",
  ],
  expired: ["Your lock ran out", "你的锁定已超时", "你的鎖定已逾時"],
  ended: ["Your lock has ended", "你的锁定已解除", "你的鎖定已解除"],
  reason: ["Reason: {{reason}}", "原因：{{reason}}", "原因：{{reason}}"],
  nowHeld: ["Now: {{state}}.", "当前状态：{{state}}。", "目前狀態：{{state}}。"],
  textBelow: ["What you typed is still below.", "你输入的内容仍在下方。", "你輸入的內容仍在下方。"],
  textInBrowser: [
    "What you typed is still below, and is kept in this browser.",
    "你输入的内容仍在下方，并已暂存在本机浏览器。",
    "你輸入的內容仍在下方，並已暫存在這個瀏覽器。",
  ],
  textKept: [
    "What you typed is still below, and is kept as a draft.",
    "你输入的内容仍在下方，并已存入草稿。",
    "你輸入的內容仍在下方，並已存入草稿。",
  ],
  atRisk: [
    "The draft could not be kept anywhere. Leave this page open, or copy your text.",
    "草稿未能保存。请勿关闭此页面，或先把内容复制出来。",
    "草稿無法保存。請勿關閉這個頁面，或先把內容複製出來。",
  ],
  overtaken: [
    "Version {{version}} was saved in the meantime. Merge your draft with it to go on.",
    "期间已有人保存了第 {{version}} 版，请先将草稿与其合并。",
    "期間已有人儲存第 {{version}} 版，請先將草稿與它合併。",
  ],
  overtakenWord: [
    "Version {{version}} was saved in the meantime. Compare it with your draft, then go on from one of them.",
    "期间已有人保存了第 {{version}} 版。请先将它与你的草稿对比，再决定以哪一份为准。",
    "期間已有人儲存第 {{version}} 版。請先將它與你的草稿比較，再決定以哪一份為準。",
  ],
  compare: ["Compare", "对比", "比較"],
  goOnFrom: [
    "Go on from version {{version}}",
    "从第 {{version}} 版继续",
    "從第 {{version}} 版繼續",
  ],
  mergeFirst: [
    "You hold this file, but your text is behind",
    "你已锁定此文件，但你的内容已落后",
    "你已鎖定這個檔案，但你的內容已落後",
  ],
  merge: ["Merge", "合并", "合併"],
  letOthersEdit: ["Done", "结束编辑", "結束編輯"],

  offline: ["No connection", "连接已断开", "連線已中斷"],
  offlineHint: [
    "Who has this file is not known until it is back.",
    "恢复连接前，无法得知文件的占用状态。",
    "恢復連線前，無法得知檔案的鎖定狀態。",
  ],
  lettingGo: ["Letting go of this file…", "正在解除锁定…", "正在解除鎖定…"],
  lettingGoOffline: [
    "No connection. Others still see it as yours, until the connection is back or your lock runs out.",
    "连接已断开。在恢复连接或锁定超时之前，其他人仍会看到文件由你占用。",
    "連線已中斷。在恢復連線或鎖定逾時之前，其他人仍會看到檔案由你鎖定。",
  ],

  stillThere: ["Are you still editing?", "还在编辑吗？", "還在編輯嗎？"],
  idleWarning: [
    "This page has not been used for a while. At {{time}} it lets go of the file, so that others can edit. Your changes will be kept as a draft.",
    "此页面已有一段时间没有操作，将于 {{time}} 自动解锁，以便其他人编辑。你的修改会存入草稿。",
    "這個頁面已有一段時間沒有操作，將於 {{time}} 自動解鎖，讓其他人可以編輯。你的修改會存入草稿。",
  ],
  keepEditing: ["Keep editing", "继续编辑", "繼續編輯"],
  letGo: [
    "This page was idle for {{time}}, so it let go of the file.",
    "此页面已有 {{time}}没有操作，已自动解锁。",
    "這個頁面已有 {{time}}沒有操作，已自動解鎖。",
  ],

  waiting: [
    { one: "1 person is waiting", other: "{{count}} people are waiting" },
    "{{count}} 人正在等候",
    "{{count}} 人正在等候",
  ],
  moreWaiting: [
    { one: "and 1 more", other: "and {{count}} more" },
    "另有 {{count}} 人",
    "另有 {{count}} 人",
  ],
  yourPlace: [
    "You are number {{place}} in line. You may close this page.",
    "你排在第 {{place}} 位，关闭页面不影响排队。",
    "你排在第 {{place}} 位，關閉頁面不影響排隊。",
  ],
  waiterWithNote: ["{{name}}: {{note}}", "{{name}}：{{note}}", "{{name}}：{{note}}"],
  ask: ["Ask for it", "申请编辑", "申請編輯"],
  askHint: [
    "The holder sees that you are waiting. When your turn comes, the file is kept for you for {{time}}.",
    "对方会看到你在等候。轮到你时，文件会为你保留 {{time}}。",
    "對方會看到你在等候。輪到你時，檔案會為你保留 {{time}}。",
  ],
  askNote: ["What do you need it for? (optional)", "申请事由（选填）", "申請事由（選填）"],
  joinLine: ["Join the line", "加入排队", "加入排隊"],
  leaveLine: ["Leave the line", "取消排队", "取消排隊"],
  passOn: ["Pass it on", "让给下一位", "讓給下一位"],

  edit: ["Edit", "编辑", "編輯"],
  continueHere: ["Continue here", "在此继续", "在這裡繼續"],
  checkOut: ["Check out…", "签出…", "簽出…"],
  checkOutWithNote: ["Check out with a note…", "填写备注后签出…", "填寫備註後簽出…"],
  checkOutAndDownload: ["Check out and download", "签出并下载", "簽出並下載"],
  extend: ["Extend", "延期", "延期"],
  discard: ["Discard check-out", "撤销签出", "取消簽出"],
  forceUnlock: ["Force unlock", "强制解锁", "強制解鎖"],
  dismiss: ["Got it", "知道了", "知道了"],
});
