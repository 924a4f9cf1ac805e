import { Alert, Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Suspense, useEffect, useEffectEvent, useMemo, useState } from "react";
import { DoorplateError } from "../../client/errors.ts";
import { call } from "../api/connection.ts";
import { refresh } from "../api/queries.ts";
import { useSession } from "../api/session.ts";
import { type Bytes, fetchVersion } from "../document/content.ts";
import { isEditable, showLimits } from "../document/kinds.ts";
import { SideBySide } from "../document/text/lazy-views.ts";
import { mergeTexts } from "../document/text/merge.ts";
import { t as aboutText } from "../document/text/strings.ts";
import { decodeText, encodeText, type TextFile } from "../document/text/text-file.ts";
import { Decoded } from "../document/text/TextView.tsx";
import { WideDialog } from "../document/WideDialog.tsx";
import { Loaded, Loading, Refused } from "../parts/states.tsx";
import { t as common } from "../parts/strings.ts";
import { type DraftDialogProps, useSaveDraft } from "./dialogs.tsx";
import { AUTOSAVE_MS, draftBytes, keepDraft, type KeptDraft, withContent } from "./store.ts";
import { t } from "./strings.ts";

async function loadSides(draft: KeptDraft) {
  const { documentId: id, baseVersion } = draft;
  const document = await call("documents.get", { id });
  if (!isEditable({ ...draft, size: document.size })) {
    const detail = "The current version is too large to compare.";
    throw new DoorplateError({ ok: false, code: "too_large", detail, limit: showLimits.text });
  }
  const [mine, current, base] = await Promise.all([
    draftBytes(draft),
    fetchVersion(id, document.version),
    baseVersion > 0 ? fetchVersion(id, baseVersion) : undefined,
  ]);
  return { version: document.version, savedBy: document.savedBy.userName, mine, current, base };
}

interface MergeProps extends DraftDialogProps {
  version: number;
  savedBy: string;
  mine: TextFile;
  current: TextFile;
  base: Bytes | undefined;
}

function Merge(props: MergeProps) {
  const { draft, version, savedBy: name, mine, current, base, onEnded, onClose } = props;
  const { userId } = useSession().person;
  const start = useMemo(() => {
    const original = base && decodeText(base, mine.encoding);
    return original && mergeTexts(original.text, mine.text, current.text);
  }, [base, mine, current]);
  const opening = start?.text ?? mine.text;
  const [typed, setTyped] = useState<string>();
  const [lacks, setLacks] = useState<string>();
  const { save, commentField } = useSaveDraft(props);

  // Its base stays as it was, because some conflict may not have been looked at yet.
  const keep = useEffectEvent(() => {
    if (typed === undefined || save.isPending || save.isSuccess) return;
    const merged = withContent(draft, encodeText(typed, current).bytes);
    onEnded?.(draft.id);
    void keepDraft(userId, merged).then(() => refresh("drafts.list"));
  });
  useEffect(() => {
    const timer = setTimeout(() => keep(), AUTOSAVE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    const onHide = () => keep();
    addEventListener("pagehide", onHide);
    return () => {
      removeEventListener("pagehide", onHide);
      keep();
    };
  }, []);

  function submit() {
    const encoded = encodeText(typed ?? opening, current);
    setLacks(encoded.lacks);
    if (encoded.lacks && !lacks) return;
    save.mutate({ draft: withContent(draft, encoded.bytes), baseVersion: version });
  }

  return (
    <>
      {start?.conflicts ? (
        <Alert color="yellow">{t("conflicts", { count: start.conflicts, version })}</Alert>
      ) : (
        draft.baseVersion !== version && (
          <Alert color={start ? undefined : "yellow"}>
            {t(start ? "merged" : "noBase", { version })}
          </Alert>
        )
      )}
      <Text size="sm" c="dimmed">
        {t("mergeHint")}
      </Text>
      <Suspense fallback={<Loading />}>
        <SideBySide
          left={{ label: t("currentSide", { version, name }), text: current.text }}
          right={{ label: t("draftSide"), text: opening }}
          onType={setTyped}
        />
      </Suspense>
      {commentField}
      {lacks && (
        <Alert color="yellow">
          {aboutText("lacks", { character: lacks, encoding: current.encoding })}
        </Alert>
      )}
      <Refused error={save.error} />
      <Group justify="flex-end" gap="sm">
        <Button variant="default" onClick={onClose}>
          {typed === undefined ? common("cancel") : t("keepForLater")}
        </Button>
        <Button loading={save.isPending} onClick={submit}>
          {lacks ? aboutText("convert") : t("saveAsVersion")}
        </Button>
      </Group>
    </>
  );
}

export function MergeDialog(props: DraftDialogProps) {
  const { draft, onClose } = props;
  const { documentId } = draft;
  const sides = useQuery({
    queryKey: ["merge", draft.id],
    queryFn: () => loadSides(draft),
    // The texts must hold still while someone works on them.
    staleTime: ({ state }) => (state.data ? "static" : 0),
    gcTime: 0,
  });
  return (
    <WideDialog title={t("mergeOf", draft)} onClose={onClose}>
      <Loaded query={sides}>
        {(loaded) => (
          <Decoded documentId={documentId} bytes={loaded.current}>
            {(current) => (
              <Decoded documentId={documentId} bytes={loaded.mine}>
                {(mine) => <Merge {...props} {...loaded} mine={mine} current={current} />}
              </Decoded>
            )}
          </Decoded>
        )}
      </Loaded>
    </WideDialog>
  );
}
