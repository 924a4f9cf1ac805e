import { Alert, Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Suspense, useMemo, useState } from "react";
import { decodeText, type Encoding } from "../../client/protocol/text-file.ts";
import { DoorplateError, isRefusal } from "../../client/errors.ts";
import type { Document } from "../../client/protocol/index.ts";
import { useFileUpdates } from "../../client/react.ts";
import { queryClient, refresh } from "../api/queries.ts";
import { type Bytes, fetchVersion, useContent } from "../document/content.ts";
import { isEditable, showLimits } from "../document/kinds.ts";
import { ConvertDialog } from "../document/text/ConvertDialog.tsx";
import type { Misfit } from "../document/text/encode-text.ts";
import { EncodingSamples } from "../document/text/EncodingPicker.tsx";
import { SideBySide } from "../document/text/lazy-views.ts";
import { t as aboutText } from "../document/text/strings.ts";
import { useEncoding } from "../document/text/use-encoding.ts";
import { WideDialog } from "../document/WideDialog.tsx";
import { FormDialog } from "../parts/FormDialog.tsx";
import { Failed, Loading, Refused } from "../parts/states.tsx";
import { t as common } from "../parts/strings.ts";
import { Conflicts } from "./Conflicts.tsx";
import { type DraftDialogProps, useDocumentOf, useSaveDraft } from "./dialogs.tsx";
import { textOf } from "./merging.ts";
import { draftBytes } from "./store.ts";
import { t } from "./strings.ts";
import { type Sides, type Theirs, useMerge } from "./use-merge.ts";

function Merge(props: DraftDialogProps & Sides) {
  const { draft, base, newest, onClose } = props;
  const merge = useMerge(props);
  const { theirs, state, open } = merge;
  const { version, savedBy: name } = theirs;
  const [misfit, setMisfit] = useState<Misfit>();
  const [cancelling, setCancelling] = useState(false);
  const { save, fields, barred } = useSaveDraft(props);
  const conflicts = useMemo(() => state.places.filter(({ choice }) => !choice), [state]);

  function submit(convertTo?: Encoding) {
    const { bytes, encoding, misfit } = merge.encode(convertTo);
    setMisfit(misfit);
    if (misfit) return;
    merge.setOver(true);
    const saving = { draft: merge.asDraft(bytes), baseVersion: version };
    const said = encoding === "UTF-8" ? undefined : encoding;
    save.mutate({ ...saving, encoding: said }, { onError: () => merge.setOver(false) });
  }
  function leave(how: () => void) {
    how();
    merge.setOver(true);
    onClose();
  }

  const whyByHand = draft.baseVersion > 0 ? "baseGone" : "noBase";
  // Refused for a version that has been merged in since.
  const outdated = save.variables !== undefined && save.variables.baseVersion < version;
  return (
    <>
      {open.length > 0 ? (
        <Alert color="yellow">
          {t(base === undefined ? whyByHand : "conflicts", { count: open.length, version })}
        </Alert>
      ) : (
        draft.baseVersion !== version && (
          <Alert>{t(state.places.length > 0 ? "settled" : "merged", { version })}</Alert>
        )
      )}
      {newest.version > version && (
        <Alert color="yellow">
          {t("newer", { name: newest.savedBy, version: newest.version })}
        </Alert>
      )}
      <Conflicts merging={state} name={name} onChoose={merge.choose} />
      <Text size="sm" c="dimmed">
        {t("mergeHint")}
      </Text>
      <div inert={save.isPending}>
        <Suspense fallback={<Loading />}>
          <SideBySide
            left={{ label: t("currentSide", { version, name }), text: theirs.file.text }}
            right={{ label: t("draftSide"), text: textOf(state) }}
            conflicts={conflicts}
            onType={merge.type}
          />
        </Suspense>
      </div>
      {fields}
      {outdated ? (
        <Alert color="yellow">{t("lookAgain", { name, version })}</Alert>
      ) : (
        <Refused error={save.error} />
      )}
      <Group justify="flex-end" gap="sm">
        <Button
          variant="default"
          disabled={save.isPending}
          onClick={() => (merge.typed ? setCancelling(true) : leave(merge.cancel))}
        >
          {common("cancel")}
        </Button>
        <Button variant="default" disabled={save.isPending} onClick={() => leave(merge.keep)}>
          {t("keepForLater")}
        </Button>
        <Button
          loading={save.isPending}
          disabled={barred || open.length > 0}
          onClick={() => submit()}
        >
          {t("saveAsVersion")}
        </Button>
      </Group>
      {cancelling && (
        <FormDialog
          danger
          title={t("dropTyping")}
          action={t("discard")}
          command={{ isPending: false, error: null }}
          onSubmit={() => leave(merge.cancel)}
          onClose={() => setCancelling(false)}
        >
          <Text size="sm">{t("dropTypingHint")}</Text>
        </FormDialog>
      )}
      {misfit && (
        <ConvertDialog
          misfit={misfit}
          encode={merge.encode}
          onChoose={submit}
          onClose={() => setMisfit(undefined)}
        />
      )}
    </>
  );
}

const TOO_LARGE = new DoorplateError({
  ok: false,
  code: "too_large",
  detail: "The current version is too large to compare.",
  limit: showLimits.text,
});

/** The newest version that could be read. A later one that cannot must not end the merge. */
function useNewest(id: string, document: Document | undefined) {
  const fits = document !== undefined && isEditable(document);
  const content = useContent(id, document?.version ?? 0, fits);
  const { said, pick } = useEncoding(id, content.data?.version);
  const loaded = content.data?.version === document?.version ? content.data : undefined;
  const file = useMemo(() => loaded && decodeText(loaded.bytes, said), [loaded, said]);
  const [newest, setNewest] = useState<Theirs>();
  if (document && file && document.version !== newest?.version) {
    setNewest({ version: document.version, savedBy: document.savedBy.userName, file });
  }
  const unread = file ? undefined : loaded?.bytes;
  return { newest, said, pick, unread, error: document && !fits ? TOO_LARGE : content.error };
}

/** Without its base, a draft is merged by hand. */
async function fetchBase(id: string, version: number) {
  if (version === 0) return undefined;
  return fetchVersion(id, version).catch((error: unknown) => {
    if (!isRefusal(error) || error.refusal.cause !== "thinned") throw error;
    return undefined;
  });
}

function Loader(props: DraftDialogProps) {
  const { draft } = props;
  const { documentId: id, baseVersion } = draft;
  const document = useDocumentOf(draft);
  useFileUpdates(id, () => void refresh("documents.get"));
  const { newest, said, pick, unread, error } = useNewest(id, document.data);
  const own = useQuery({
    queryKey: ["merge", draft.id],
    queryFn: () => Promise.all([draftBytes(draft), fetchBase(id, baseVersion)]),
    // The draft must hold still while someone works on it.
    staleTime: ({ state }) => (state.data ? "static" : 0),
    gcTime: 0,
  });

  const [picked, setPicked] = useState<Encoding>();
  const [texts, setTexts] = useState<Pick<Sides, "mine" | "base">>();
  const ask = (bytes: Bytes, onPick: typeof pick) => (
    <EncodingSamples bytes={bytes} hint={aboutText("pickEncoding")} onPick={onPick} />
  );
  if (newest && texts) {
    return (
      <>
        {unread && ask(unread, pick)}
        <Merge {...props} {...texts} newest={newest} />
      </>
    );
  }

  const failure = document.error ?? own.error ?? error;
  if (isRefusal(document.error, "not_found"))
    return <Alert color="yellow">{t("nothingToMergeWith")}</Alert>;
  if (failure) return <Failed error={failure} retry={() => void queryClient.invalidateQueries()} />;
  if (unread) return ask(unread, pick);
  if (!newest || !own.data) return <Loading />;
  const [mineBytes, baseBytes] = own.data;
  const mine = decodeText(mineBytes, { ...said, picked, earlier: newest.file.encoding });
  if (!mine) return ask(mineBytes, setPicked);
  const alike = { ...said, picked: undefined, earlier: newest.file.encoding };
  const base =
    baseBytes && (decodeText(baseBytes, alike) ?? decodeText(baseBytes, { picked: mine.encoding }));
  setTexts({ mine: mine.text, base: base?.text });
  return null;
}

export function MergeDialog(props: DraftDialogProps) {
  return (
    <WideDialog title={t("mergeOf", props.draft)} onClose={props.onClose}>
      <Loader {...props} />
    </WideDialog>
  );
}
