import { defineStrings } from "../../language/strings.ts";

export const t = defineStrings({
  stepsOf: ["Steps of “{{name}}”", "“{{name}}”的流程", "「{{name}}」的流程"],
  stepsHint: [
    "Only the current step’s handlers edit, one at a time. Changing a step signs nothing.",
    "只有当前环节的办理人可以编辑，同一时间仅限一人。修改环节不会产生任何签署。",
    "只有目前關卡的承辦人可以編輯，同一時間僅限一人。修改關卡不會產生任何簽核。",
  ],
  noSteps: [
    "With no steps, whoever the sharing allows may edit.",
    "不设置环节时，按共享设置决定谁可以编辑。",
    "沒有任何關卡時，依共用設定決定誰可以編輯。",
  ],
  step: ["Step {{number}}", "第 {{number}} 环节", "第 {{number}} 關"],
  here: ["The file is here", "当前环节", "目前關卡"],
  signed: ["Signed", "已签署", "已簽核"],
  stepName: ["Name", "环节名称", "關卡名稱"],
  handlers: ["Handlers", "办理人", "承辦人"],
  needs: ["Who must sign", "签署方式", "簽核方式"],
  one: ["Any one signs", "或签（一人即可）", "或簽（一人即可）"],
  all: ["All must sign", "会签（须全部签署）", "會簽（須全部簽核）"],
  limit: ["Time limit", "办理时限", "處理時限"],
  noLimit: ["No time limit", "不限时", "不限時"],
  draft: ["Draft", "起草", "起草"],
  review: ["Review", "审核", "審核"],
  approve: ["Approve", "批准", "核准"],
  addStep: ["Add a step", "添加环节", "新增關卡"],
  moveUp: ["Move up", "上移", "上移"],
  moveDown: ["Move down", "下移", "下移"],
  remove: ["Remove this step", "删除此环节", "移除這個關卡"],
  copyFrom: ["Copy the steps of another file", "从其他文件复制流程", "從其他檔案複製流程"],
  findFile: ["Search by file name", "输入文件名搜索", "輸入檔名搜尋"],
  noneWithSteps: ["No such file has steps", "没有找到带流程的文件", "找不到有流程的檔案"],
  startAgain: ["Start again from these", "改用最新流程", "改用最新流程"],
  keepMine: ["Keep mine instead", "仍用我的设置", "仍用我的設定"],
  incomplete: [
    "Every step needs a name and at least one handler.",
    "每个环节都需要名称和至少一名办理人。",
    "每個關卡都需要名稱和至少一位承辦人。",
  ],

  stays: [
    "The file stays at “{{step}}”.",
    "文件仍在“{{step}}”环节。",
    "檔案仍在「{{step}}」關卡。",
  ],
  goes: [
    "The file goes to “{{step}}”.",
    "文件将进入“{{step}}”环节。",
    "檔案將進入「{{step}}」關卡。",
  ],
  staysFinished: [
    "The file stays finished. A step that nobody signed shows as skipped.",
    "文件仍为已办结。无人签署的环节将显示为已跳过。",
    "檔案仍為已結案。無人簽核的關卡將顯示為已略過。",
  ],
  becomesFinished: [
    "The file will be finished. A step that nobody signed shows as skipped.",
    "文件将办结。无人签署的环节将显示为已跳过。",
    "檔案將結案。無人簽核的關卡將顯示為已略過。",
  ],
  displaced: [
    "{{names}} will lose the task, and be told.",
    "{{names}} 的待办将取消，并会收到通知。",
    "{{names}} 的待辦將取消，並會收到通知。",
  ],
  voids: [
    { one: "1 sign-off will be voided.", other: "{{count}} sign-offs will be voided." },
    "{{count}} 条签署将作废。",
    "{{count}} 筆簽核將作廢。",
  ],

  startOf: ["Start an approval of “{{name}}”", "为“{{name}}”发起审批", "為「{{name}}」發起簽核"],
  start: ["Start", "发起", "發起"],
  choose: ["Choose…", "请选择…", "請選擇…"],
  suggestedHere: ["{{name}} (suggested here)", "{{name}}（此处推荐）", "{{name}}（此處建議）"],
  whoHandles: ["Who handles “{{step}}”", "“{{step}}”的办理人", "「{{step}}」的承辦人"],
  fixed: [
    "Once it has started, only an admin can change its steps.",
    "发起之后，只有管理员能修改其环节。",
    "發起之後，只有管理員能修改其關卡。",
  ],
  replaces: [
    "It takes the place of the steps that the file has now.",
    "文件现有的流程将被取代。",
    "檔案現有的流程將被取代。",
  ],
  started: ["The approval has started", "审批已发起", "簽核已發起"],
  noRoutes: [
    "There are no routes yet. An admin makes them, under Routes.",
    "还没有流程模板，须由管理员在“流程模板”中创建。",
    "還沒有流程範本，須由管理員在「流程範本」中建立。",
  ],

  suggestFor: ["Route for “{{name}}”", "“{{name}}”的推荐流程", "「{{name}}」的建議流程"],
  suggestHint: [
    "It is offered for every file in this folder, at any depth. Nothing starts by itself.",
    "此文件夹及其子文件夹中的文件都会推荐该流程，但不会自动发起。",
    "這個資料夾及其子資料夾中的檔案都會建議該流程，但不會自動發起。",
  ],
  noneOwn: ["None of its own", "不单独推荐", "不單獨建議"],
});
