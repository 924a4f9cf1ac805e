import { Alert, Checkbox, Radio, Stack, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useState } from "react";
import type { Copy } from "../../../client/protocol/documents.ts";
import type { DocumentVersion } from "../../../client/protocol/index.ts";
import { formatFacts, formatTime } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import type { Base, Dropped } from "./dropped.ts";
import { t } from "./strings.ts";

function labelOf({ version, way, at }: Copy) {
  if (at === null) return t("copyOf", { version });
  return t(way === "download" ? "downloadedAt" : "uploadedAt", { version, time: formatTime(at) });
}

function savesSince(copy: Copy, latest: DocumentVersion[]) {
  const since = latest.filter(({ version }) => version > copy.version);
  const lines = since.map(({ userName: name, version, at, comment }) =>
    formatFacts(t("savedSince", { name, version, time: formatTime(at) }), comment),
  );
  const more = (since[0]?.version ?? copy.version) - copy.version - since.length;
  if (more > 0) lines.push(t("moreSince", { more }));
  return lines.length > 0 ? lines : [t("nothingSince")];
}

interface Props {
  dropped: Dropped;
  onAnswer: (base: Base) => void;
  onClose: () => void;
}

/** What must be settled before a file is sent: that it is the right one, and which copy it is. */
export function Questions({ dropped, onAnswer, onClose }: Props) {
  const { file, doubts, copies, latest, base } = dropped;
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
          label={t("whichCopyHint", { name: file.name })}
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
      {current && (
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
