import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  more: ["More", "更多", "更多"],
  message: ["Message", "留言", "留言"],
  saveFirst: ["Save your changes first.", "请先保存你的修改。", "請先儲存你的修改。"],

  submit: ["Submit", "提交", "送出"],
  submitTo: ["Submit to “{{step}}”", "提交至“{{step}}”", "送出至「{{step}}」"],
  submitLast: ["Submit and finish", "提交并办结", "送出並結案"],
  signStep: ["Sign “{{step}}”", "签署“{{step}}”", "簽核「{{step}}」"],
  submitted: ["Submitted", "已提交", "已送出"],
  alsoSubmit: ["Also submit it onward", "签入后同时提交", "簽入後一併送出"],
  alsoFinish: ["Also submit it, and finish", "签入后同时提交并办结", "簽入後一併送出並結案"],
  youActFor: [
    "You are acting for {{name}}, and the record will say so.",
    "你正在代 {{name}} 办理，记录中会注明。",
    "你正在代 {{name}} 處理，紀錄中會註明。",
  ],
  goesTo: [
    "Version {{version}} goes to {{names}}.",
    "第 {{version}} 版将交给 {{names}}。",
    "第 {{version}} 版將交給 {{names}}。",
  ],
  othersToo: [
    "You sign version {{version}}. It goes on once the others have signed too.",
    "你签署的是第 {{version}} 版。其他人也签署后，流程才会继续。",
    "你簽核的是第 {{version}} 版。其他人也簽核後，流程才會繼續。",
  ],
  becomesFinal: [
    "This is the last step: version {{version}} becomes final and read-only.",
    "这是最后一个环节：第 {{version}} 版将定稿，此后只能查看。",
    "這是最後一關：第 {{version}} 版將定稿，之後僅能檢視。",
  ],
  sealed: ["Only an admin can reopen it.", "只有管理员能重新打开。", "只有管理員能重新開啟。"],
  absent: [
    "{{names}} cannot act on it. It may be stuck there until an admin gives the task to someone else.",
    "{{names}} 无法办理。流程可能停在该环节，直到管理员改派他人。",
    "{{names}} 無法處理。流程可能停在該關卡，直到管理員改派他人。",
  ],
  endsCheckOut: [
    "You have this file checked out. Changes that you have not checked in will not go with it, and your check-out will end.",
    "你已签出此文件。尚未签入的修改不会随之流转，签出也将结束。",
    "你已簽出這個檔案。尚未簽入的修改不會一併送出，簽出也會結束。",
  ],
  endsEditing: [
    "You are editing this file elsewhere. Changes that you have not saved there will not go with it.",
    "你正在别处编辑此文件，那里尚未保存的修改不会随之流转。",
    "你正在其他地方編輯這個檔案，那裡尚未儲存的修改不會一併送出。",
  ],
  draftStays: [
    {
      one: "Your draft of this file stays behind. Save it first if it should go too.",
      other: "Your {{count}} drafts of this file stay behind. Save first what should go too.",
    },
    "你在此文件上有 {{count}} 份草稿，不会随之流转。如需一并提交，请先保存。",
    "你在這個檔案有 {{count}} 份草稿，不會一併送出。如需一併送出，請先儲存。",
  ],
  savedMeanwhile: [
    "{{name}} saved version {{version}} in the meantime ({{time}}).",
    "{{name}} 已于 {{time}} 保存了第 {{version}} 版。",
    "{{name}} 已在 {{time}} 儲存第 {{version}} 版。",
  ],
  pressAgain: [
    "Nothing was sent. Press again to go on with version {{version}}.",
    "本次操作未生效。如要按第 {{version}} 版办理，请再点一次。",
    "這次操作未生效。如要依第 {{version}} 版處理，請再按一次。",
  ],

  return: ["Return", "退回", "退回"],
  returnTo: ["Return to", "退回至", "退回至"],
  returnHint: [
    "Every step from there on must be signed again.",
    "自该处起的各环节都须重新签署。",
    "從該處起的各關卡都須重新簽核。",
  ],
  theStarter: ["The starter, {{name}}", "发起人 {{name}}", "發起人 {{name}}"],
  returned: ["Returned", "已退回", "已退回"],

  reject: ["Reject", "驳回", "駁回"],
  rejectHint: [
    "This ends the approval for everyone, and tells its starter. To ask for changes, return it instead.",
    "驳回后整个审批即告终止，并通知发起人。如果只是需要修改，请改用“退回”。",
    "駁回後整個簽核即告終止，並通知發起人。如果只是需要修改，請改用「退回」。",
  ],
  rejected: ["Rejected", "已驳回", "已駁回"],

  transfer: ["Hand on my task", "转办", "轉辦"],
  transferHint: [
    "They decide in your place, and it does not come back to you.",
    "由对方替你办理本环节，之后不再回到你这里。",
    "由對方替你處理本關卡，之後不再回到你這裡。",
  ],
  reassign: ["Reassign", "改派", "改派"],
  reassignHint: [
    "Gives one person’s task to another. What has been signed stands.",
    "将某人的待办改派给他人，已有的签署不受影响。",
    "將某人的待辦改派給他人，已有的簽核不受影響。",
  ],
  whoseTask: ["Whose task", "原办理人", "原承辦人"],
  giveTo: ["Give it to", "新办理人", "新承辦人"],
  handed: ["The task is now {{name}}’s", "已交给 {{name}} 办理", "已交給 {{name}} 處理"],

  addSigner: ["Add a signer", "加签", "加簽"],
  addSignerHint: [
    "They sign beside you. This step does not pass without them.",
    "对方与你一同签署；对方签署之前，本环节不会通过。",
    "對方與你一同簽核；對方簽核之前，本關卡不會通過。",
  ],
  signer: ["Signer", "加签人", "加簽人"],
  added: ["{{name}} is asked to sign", "已请 {{name}} 加签", "已請 {{name}} 加簽"],

  cc: ["Copy in", "抄送", "副本知會"],
  ccHint: [
    "They are told, and may read the file. Nothing waits for them.",
    "对方会收到通知并可查看此文件，无需办理。",
    "對方會收到通知並可檢視這個檔案，不需處理。",
  ],
  copyTo: ["To", "抄送给", "知會對象"],
  ccDone: ["Copied in", "已抄送", "已知會"],

  remind: ["Remind", "催办", "催辦"],
  remindHint: [
    "This tells {{names}}. The next reminder can be sent in an hour.",
    "将提醒 {{names}}。一小时后才能再次催办。",
    "將提醒 {{names}}。一小時後才能再次催辦。",
  ],
  remindedAt: ["Reminded at {{time}}", "已于 {{time}} 催办", "已在 {{time}} 催辦"],
  remindDone: ["Reminder sent", "已催办", "已催辦"],

  takeBack: ["Take back", "撤回", "撤回"],
  takeBackHint: [
    "The task is yours again. What you signed stays in the record, marked as taken back.",
    "待办将回到你这里。原签署仍留在记录中，并标为已撤回。",
    "待辦將回到你這裡。原簽核仍留在紀錄中，並標為已撤回。",
  ],
  takeBackDone: ["Taken back", "已撤回", "已撤回"],

  cancel: ["Cancel the approval", "撤销审批", "撤銷簽核"],
  cancelHint: [
    "This ends it unapproved, and takes the task from those who have it. Its record stays.",
    "审批将终止，当前办理人的待办随之取消，已有记录仍会保留。",
    "簽核將終止，目前承辦人的待辦隨之取消，已有紀錄仍會保留。",
  ],
  cancelDone: ["The approval is cancelled", "审批已撤销", "簽核已撤銷"],

  reopen: ["Reopen", "重新打开", "重新開啟"],
  reopenHint: [
    "The sign-offs from that step on are voided, and stay in the record.",
    "自该环节起的签署将作废，但仍留在记录中。",
    "從該關卡起的簽核將作廢，但仍留在紀錄中。",
  ],
  reopenAt: ["Go back to the step", "回到环节", "回到關卡"],
  restart: ["Start it again", "重新发起", "重新發起"],
  restartHint: [
    "It begins at its first step, and everyone signs afresh.",
    "从第一个环节重新开始，所有人都须重新签署。",
    "從第一關重新開始，所有人都須重新簽核。",
  ],
});
