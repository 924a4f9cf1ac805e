import { Group, NativeSelect, Paper, Text } from "@mantine/core";
import { Suspense, useState } from "react";
import type { Document, DocumentVersion } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import type { Editing } from "../../../client/react.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { formatTime } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { Loaded, Loading } from "../../parts/states.tsx";
import { type Content, useContent } from "../content.ts";
import { isEditable } from "../kinds.ts";
import { Preview } from "../preview/Preview.tsx";
import { SideBySide } from "../text/lazy-views.ts";
import { Decoded } from "../text/TextView.tsx";
import { WideDialog } from "../WideDialog.tsx";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  editing: Editing;
  of: DocumentVersion;
  onClose: () => void;
}

const caption = ({ version, userName, at }: DocumentVersion) =>
  [t("version", { version }), userName, formatTime(at)].join(" · ");

export function ViewDialog({ document: { id, name }, of, onClose }: Props) {
  return (
    <WideDialog title={caption(of)} onClose={onClose}>
      <Paper withBorder className="pane">
        <Preview id={id} name={name} size={of.size} version={of.version} />
      </Paper>
    </WideDialog>
  );
}

function Differences({ id, left, right }: { id: string; left: Content; right: Content }) {
  return (
    <Decoded documentId={id} content={left}>
      {(before) => (
        <Decoded documentId={id} content={right}>
          {(after) => (
            <Suspense fallback={<Loading />}>
              {before.text === after.text && <Text size="sm">{t("same")}</Text>}
              <SideBySide
                left={{ label: t("version", left), text: before.text }}
                right={{ label: t("version", right), text: after.text }}
              />
            </Suspense>
          )}
        </Decoded>
      )}
    </Decoded>
  );
}

/** Starts with an old version against the current one, or the current against the one before. */
export function CompareDialog({ document, of, onClose }: Props) {
  const { id } = document;
  const list = useResult("versions.list", { id, limit: limits.pageSize });
  const texts = list.data?.versions.filter(({ size }) => isEditable({ ...document, size })) ?? [];
  const previous = texts.find(({ version }) => version < of.version) ?? of;
  const [chosen, choose] = useState<{ left?: number; right?: number }>({});
  const sides = {
    left: chosen.left ?? (of.version === document.version ? previous : of).version,
    right: chosen.right ?? document.version,
  };
  const left = useContent(id, sides.left, list.isSuccess);
  const right = useContent(id, sides.right);

  return (
    <WideDialog title={t("compareVersions")} onClose={onClose}>
      <Loaded query={list}>
        {() => (
          <>
            <Group grow>
              {(["left", "right"] as const).map((side) => (
                <NativeSelect
                  key={side}
                  label={t(side)}
                  data={texts.map((text) => ({ value: `${text.version}`, label: caption(text) }))}
                  value={sides[side]}
                  onChange={(event) => choose({ ...sides, [side]: Number(event.target.value) })}
                />
              ))}
            </Group>
            <Loaded query={left}>
              {(before) => (
                <Loaded query={right}>
                  {(after) => <Differences id={id} left={before} right={after} />}
                </Loaded>
              )}
            </Loaded>
          </>
        )}
      </Loaded>
    </WideDialog>
  );
}

export function RestoreDialog({ document, editing: { token }, of: { version }, onClose }: Props) {
  const { id } = document;
  // A version that is saved while this is open has not been seen, and is not to be replaced unasked.
  const [baseVersion, setBaseVersion] = useState(document.version);
  const restore = useCommand("versions.restore", {
    showsError: true,
    onSuccess(saved) {
      notifyDone(t("restored", { version, saved: saved.version }));
      onClose();
    },
  });
  return (
    <FormDialog
      title={t("restoreOf", { version })}
      action={t("restore")}
      command={restore}
      onSubmit={() => {
        const onError = () => setBaseVersion(document.version);
        restore.mutate({ id, version, baseVersion, token }, { onError });
      }}
      onClose={onClose}
    >
      <Text size="sm">{t("restoreHint", { current: baseVersion })}</Text>
    </FormDialog>
  );
}
