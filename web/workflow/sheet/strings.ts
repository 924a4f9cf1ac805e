import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  print: ["Print", "打印", "列印"],
  back: ["Back to the file", "返回文件", "回到檔案"],
  noSteps: ["This file has no steps", "此文件没有流程", "這個檔案沒有流程"],
  file: ["File", "文件名称", "檔案名稱"],
  id: ["File id", "文件编号", "檔案編號"],
  outcome: ["Outcome", "审批结果", "簽核結果"],
  notFinal: ["{{state}}: not yet approved", "{{state}}，尚未办结", "{{state}}，尚未結案"],
  withGaps: [
    "Not every step has a signer on record.",
    "并非每个环节都有签署记录。",
    "並非每個關卡都有簽核紀錄。",
  ],
  current: ["Current version", "当前版本", "目前版本"],
  signOffs: ["Sign-offs", "签署记录", "簽核紀錄"],
  others: ["Sign-offs that no longer count", "已失效的签署", "已失效的簽核"],
  step: ["Step", "环节", "關卡"],
  signer: ["Signer", "签署人", "簽核人"],
  time: ["Time", "时间", "時間"],
  version: ["Version {{version}}", "第 {{version}} 版", "第 {{version}} 版"],
  notCurrent: [
    "Version {{version}} (changed since)",
    "第 {{version}} 版（此后有改动）",
    "第 {{version}} 版（之後有變更）",
  ],
  noDigest: ["not yet known", "尚未算出", "尚未算出"],
  signedAs: ["Signed as “{{step}}”", "签署时名为“{{step}}”", "簽核時名為「{{step}}」"],
  notSigned: ["Not signed", "未签署", "未簽核"],
  stepGone: ["The step has been removed", "该环节已删除", "該關卡已移除"],
  printed: [
    "Made by Doorplate for {{name}}, {{time}}. Times are in {{zone}}.",
    "{{name}} 于 {{time}} 从 Doorplate 生成。时区：{{zone}}。",
    "{{name}} 於 {{time}} 從 Doorplate 產生。時區：{{zone}}。",
  ],
});
