import { Alert, Checkbox, Radio, Stack, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useState } from "react";
import type { FileOnDisk } from "../../../client/protocol/documents.ts";
import type { DocumentVersion } from "../../../client/protocol/index.ts";
import { useResult } from "../../api/queries.ts";
import { formatFacts, formatTime } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { type Base, type Dropped, SAVES_SHOWN } from "./dropped.ts";
import { t } from "./strings.ts";

function labelOf({ version, way, at }: FileOnDisk) {
  if (at === null) return t("copyOf", { version });
  return t(way === "download" ? "downloadedAt" : "uploadedAt", { version, time: formatTime(at) });
}

function savesSince(copy: FileOnDisk, latest: DocumentVersion[]) {
  const since = latest.filter(({ version }) => version > copy.version);
  const lines = since.map(({ userName: name, version, at, comment }) =>
    formatFacts(t("savedSince", { name, version, time: formatTime(at) }), comment),
  );
  const more = (since[0]?.version ?? copy.version) - copy.version - since.length;
  if (more > 0) lines.push(t("moreSince", { more }));
  return lines.length > 0 ? lines : [t("nothingSince")];
}

interface Props {
  documentId: string;
  dropped: Dropped;
  onAnswer: (base: Base) => void;
  onClose: () => void;
}

/** What must be settled before a file is sent: that it is the right one, and which copy it is. */
export function Questions({ documentId, dropped, onAnswer, onClose }: Props) {
  const { file, doubts, copies, base } = dropped;
  // Someone may save while the question is open.
  const live = useResult("versions.list", { id: documentId, limit: SAVES_SHOWN }, { gcTime: 0 });
  const latest = live.data?.versions ?? dropped.latest;
  // Nothing is chosen at first, or Enter would overwrite a colleague.
  const [chosen, setChosen] = useState<number>();
  const [onlyCopy, setOnlyCopy] = useState(false);
  const current = chosen !== undefined && chosen === latest[0]?.version;
  const overtaken = chosen !== undefined && !current;
  const answer = base ?? (chosen !== undefined && { baseVersion: chosen, onlyCopy });
  return (
    <FormDialog
      title={t(base ? "rightFile" : "whichCopy")}
      action={t(base ? "checkInAnyway" : overtaken ? "keepAsDraft" : "checkIn")}
      command={{ isPending: false, error: null }}
      disabled={!answer}
      onSubmit={() => answer && onAnswer(answer)}
      onClose={onClose}
    >
      {doubts.map((doubt) => (
        <Alert key={doubt} color="yellow" icon={<IconAlertTriangle />}>
          {doubt}
        </Alert>
      ))}
      {!base && (
        <Radio.Group
          label={t(copies.length > 1 ? "whichCopyHint" : "beforeDownload", { name: file.name })}
          value={chosen === undefined ? null : String(chosen)}
          onChange={(value) => setChosen(Number(value))}
        >
          <Stack gap="sm" mt="sm">
            {copies.map((copy) => (
              <Radio
                key={copy.version}
                value={String(copy.version)}
                label={labelOf(copy)}
                description={savesSince(copy, latest).map((line) => (
                  <span key={line} style={{ display: "block" }}>
                    {line}
                  </span>
                ))}
              />
            ))}
            <Radio value="0" label={t("notSure")} />
          </Stack>
        </Radio.Group>
      )}
      {current && copies.length > 1 && (
        <Checkbox
          label={t("onlyCopy")}
          checked={onlyCopy}
          onChange={(event) => setOnlyCopy(event.target.checked)}
        />
      )}
      {overtaken && <Text size="sm">{t("becomesDraft")}</Text>}
    </FormDialog>
  );
}
