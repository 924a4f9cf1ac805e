import { DataList, NumberInput, Paper, Switch, Text, Title } from "@mantine/core";
import { useState } from "react";
import type { Policy } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { ReachField } from "../../access/AccessFields.tsx";
import { call } from "../../api/connection.ts";
import { notifyDone } from "../../api/notify.ts";
import { useSession } from "../../api/session.ts";
import { write } from "../../api/writes.ts";
import { formatDuration, formatSize } from "../../language/format.ts";
import { defineStrings } from "../../language/strings.ts";
import { ProgramSwitches } from "../../open-in/ProgramSwitches.tsx";
import { useEdits, useSaveEdits } from "../../parts/edits.ts";
import { FormCard } from "../../parts/FormCard.tsx";
import { Page } from "../../parts/Page.tsx";
import { t as shell } from "../../shell/strings.ts";
import { EncodingField } from "./EncodingField.tsx";
import { BinField, ConfirmErasing, type Days, ThinningField } from "./Retention.tsx";

const t = defineStrings({
  hint: ["Rules for everyone’s documents.", "对所有文档生效的规则。", "適用於所有文件的規則。"],
  longest: ["Longest check-out, in days", "最长签出期限（天）", "簽出期限上限（天）"],
  longestHint: [
    "People choose their own due time, up to this far ahead.",
    "签出时可自行选择归还时间，但不能超过此期限。",
    "簽出時可以自行選擇歸還時間，但不能超過這個期限。",
  ],
  access: ["Access to a new file", "新文件的默认权限", "新檔案的預設權限"],
  accessHint: [
    "Whoever uploads can choose otherwise. Existing files do not change.",
    "上传者可以另行选择，已有文件不受影响。",
    "上傳者可以另外選擇，現有檔案不受影響。",
  ],
  editWord: ["Edit .docx files in the page", "在页面中编辑 .docx 文件", "在頁面中編輯 .docx 檔案"],
  editWordHint: [
    "When this is off, people change .docx files in their desktop program, or check them out.",
    "关闭后，.docx 文件只能用桌面程序打开或签出后修改。",
    "關閉後，.docx 檔案只能用桌面程式開啟或簽出後修改。",
  ],
  saved: ["Policy saved", "策略已保存", "已儲存原則"],
  settings: ["Set at start-up", "启动参数", "啟動設定"],
  settingsHint: [
    "These are changed where the server is started.",
    "以下设置需在启动服务器时修改。",
    "下列設定須在啟動伺服器時變更。",
  ],
  heartbeatMs: [
    "An open editor sends a heartbeat every",
    "编辑页面的心跳间隔",
    "編輯頁面的心跳間隔",
  ],
  timeoutMs: ["A silent lock frees itself after", "无心跳多久后自动解锁", "沒有心跳多久後自動解鎖"],
  idleMs: ["An idle tab lets go after", "无操作多久后自动退出编辑", "閒置多久後自動結束編輯"],
  turnMs: ["A turn passes on after", "轮到后多久未接手即顺延", "輪到後多久未接手就順延"],
  maxUploadBytes: ["Largest file", "单个文件大小上限", "單一檔案大小上限"],
});

const DAY = 24 * 60 * 60_000;

function StartUpSettings() {
  const { settings } = useSession();
  return (
    <Paper withBorder p="lg">
      <Title order={2}>{t("settings")}</Title>
      <Text size="sm" c="dimmed" mb="md">
        {t("settingsHint")}
      </Text>
      <DataList maw={560} withDivider labelWidth="60%">
        {(["heartbeatMs", "timeoutMs", "idleMs", "turnMs", "maxUploadBytes"] as const).map(
          (name) => (
            <DataList.Item key={name}>
              <DataList.ItemLabel>{t(name)}</DataList.ItemLabel>
              <DataList.ItemValue>
                {(name === "maxUploadBytes" ? formatSize : formatDuration)(settings[name])}
              </DataList.ItemValue>
            </DataList.Item>
          ),
        )}
      </DataList>
    </Paper>
  );
}

const toDays = (ms: number | null): Days => ms && ms / DAY;
const toMs = (days?: Days) => (days == null ? days : Math.round(Number(days) * DAY));

const formOf = ({ maxCheckoutMs, thinVersionsAfterMs, emptyBinAfterMs, ...rest }: Policy) => ({
  ...rest,
  days: (maxCheckoutMs / DAY) as number | string,
  thinDays: toDays(thinVersionsAfterMs),
  binDays: toDays(emptyBinAfterMs),
});

const bodyOf = ({ days, thinDays, binDays, ...rest }: Partial<ReturnType<typeof formOf>>) => ({
  ...rest,
  maxCheckoutMs: toMs(days) ?? undefined,
  thinVersionsAfterMs: toMs(thinDays),
  emptyBinAfterMs: toMs(binDays),
});

export function PolicyPage() {
  const edits = useEdits(formOf(useSession().policy));
  const { values, edit } = edits;
  const [confirming, setConfirming] = useState(false);
  const save = useSaveEdits(edits, {
    read: async () => formOf((await call("session.get", {})).policy),
    write: (changes) => write("policy.update", bodyOf(changes)),
    onSuccess() {
      setConfirming(false);
      notifyDone(t("saved"));
    },
  });
  const { thinVersionsAfterMs, thinVersionsTo, emptyBinAfterMs } = bodyOf(edits.changesTo(values));
  const erases =
    emptyBinAfterMs != null ||
    (values.thinDays !== null && (thinVersionsAfterMs ?? thinVersionsTo) !== undefined);
  return (
    <Page title={shell("policy")} hint={t("hint")}>
      <FormCard command={save} onSubmit={erases ? () => setConfirming(true) : save.mutate}>
        <NumberInput
          required
          withAsterisk={false}
          hideControls
          label={t("longest")}
          description={t("longestHint")}
          styles={{ wrapper: { maxWidth: 120 } }}
          min={0.01}
          max={limits.ttlMs / DAY}
          decimalScale={2}
          value={values.days}
          onChange={(days) => edit("days", days)}
        />
        <ReachField
          label={t("access")}
          description={t("accessHint")}
          value={values.defaultAccess}
          onChange={(access) => edit("defaultAccess", access)}
        />
        <ProgramSwitches
          hidden={values.hiddenPrograms}
          onChange={(hidden) => edit("hiddenPrograms", hidden)}
        />
        <Switch
          label={t("editWord")}
          description={t("editWordHint")}
          checked={values.editWordInPage}
          onChange={(event) => edit("editWordInPage", event.target.checked)}
        />
        <EncodingField
          value={values.textEncoding}
          onChange={(encoding) => edit("textEncoding", encoding)}
        />
        <ThinningField
          value={values.thinDays}
          onChange={(days) => edit("thinDays", days)}
          period={values.thinVersionsTo}
          onPeriod={(period) => edit("thinVersionsTo", period)}
        />
        <BinField value={values.binDays} onChange={(days) => edit("binDays", days)} />
      </FormCard>
      {confirming && (
        <ConfirmErasing
          changes={{ thinVersionsAfterMs, thinVersionsTo, emptyBinAfterMs }}
          command={save}
          onSubmit={save.mutate}
          onClose={() => setConfirming(false)}
        />
      )}
      <StartUpSettings />
    </Page>
  );
}
