import { Alert, Anchor, NativeSelect, SimpleGrid } from "@mantine/core";
import { useState } from "react";
import { useSearchParams } from "react-router";
import type { Document } from "../../../client/protocol/index.ts";
import { limits } from "../../../client/protocol/limits.ts";
import { useResult } from "../../api/queries.ts";
import { type KeptDraft, useDrafts } from "../../drafts/store.ts";
import { formatFacts, formatTime } from "../../language/format.ts";
import { Loaded } from "../../parts/states.tsx";
import { NoPreview } from "../preview/NoPreview.tsx";
import { WideDialog } from "../WideDialog.tsx";
import { type Chosen, Differences } from "./Differences.tsx";
import { keyOf, type Source } from "./sides.ts";
import { t } from "./strings.ts";

const DRAFT = "draft";
type Choice = number | typeof DRAFT;

interface Props {
  document: Pick<Document, "id" | "name">;
  /** By default the version before `to`, or with a draft the current one. */
  from?: number;
  /** By default the draft, or else the current version. */
  to?: number;
  draft?: KeptDraft;
}

function Compare({ document: { id, name }, from, to, draft }: Props) {
  const list = useResult("versions.list", { id, limit: limits.pageSize }, { gcTime: 0 });
  const [chosen, choose] = useState<{ from?: Choice; to?: Choice }>({ from, to });
  return (
    <Loaded query={list}>
      {({ versions }) => {
        const current = versions[0]?.version ?? 1;
        const shown = to ?? current;
        // What a sitting changed, and not only its last autosave.
        const first = versions.find(({ version }) => version === shown)?.sittingFrom ?? shown;
        const previous = versions.find(({ version }) => version < first)?.version;
        const choices = {
          from: chosen.from ?? (draft ? current : (previous ?? current)),
          to: chosen.to ?? (draft ? DRAFT : current),
        };
        const byNumber = new Map(versions.map((one) => [one.version, one]));
        function sideOf(choice: Choice): Chosen & { caption: string } {
          const source: Source = choice === DRAFT ? (draft ?? current) : choice;
          if (typeof source !== "number") {
            const caption = formatFacts(t("draft"), formatTime(source.updatedAt));
            return { source, size: source.size, label: t("draft"), caption };
          }
          // One that the policy has erased is in no list, and says so when it is fetched.
          const { size = 0, userName, at } = byNumber.get(source) ?? {};
          const label = t("version", { version: source });
          return {
            source,
            size,
            label,
            caption: formatFacts(label, userName, at && formatTime(at)),
          };
        }
        const all = new Set<Choice>([
          ...(draft ? ([DRAFT] as const) : []),
          ...byNumber.keys(),
          choices.from,
          choices.to,
        ]);
        const options = [...all].map((one) => ({ value: `${one}`, label: sideOf(one).caption }));
        const [before, after] = [sideOf(choices.from), sideOf(choices.to)];
        const base = draft?.baseVersion ?? current;
        const overwrites = base < current && choices.from === current && choices.to === DRAFT;
        return (
          <>
            <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing={4}>
              {(["from", "to"] as const).map((side) => (
                <NativeSelect
                  key={side}
                  label={t(side)}
                  data={options}
                  value={choices[side]}
                  onChange={({ target: { value } }) =>
                    choose({ ...choices, [side]: value === DRAFT ? DRAFT : Number(value) })
                  }
                />
              ))}
            </SimpleGrid>
            {overwrites && (
              <Alert color="yellow" py="xs">
                {t("overwrites", { version: current, name: versions[0]?.userName ?? "" })}{" "}
                {byNumber.has(base) && (
                  <Anchor
                    component="button"
                    inherit
                    underline="always"
                    onClick={() => choose({ from: base, to: current })}
                  >
                    {t("theirsOnly", { version: base })}
                  </Anchor>
                )}
              </Alert>
            )}
            <Differences
              key={`${keyOf(before.source)} ${keyOf(after.source)}`}
              {...{ id, name, before, after }}
            />
          </>
        );
      }}
    </Loaded>
  );
}

export function CompareDialog({ onClose, ...props }: Props & { onClose: () => void }) {
  return (
    <WideDialog title={t("title")} onClose={onClose}>
      <Compare {...props} />
    </WideDialog>
  );
}

function WithDraft({ draftId, ...props }: Props & { draftId: string }) {
  const query = useDrafts(props.document.id);
  const draft = query.data?.find(({ id }) => id === draftId);
  if (draft) return <Compare {...props} draft={draft} />;
  return (
    <Loaded query={{ ...query, data: query.isFetching ? undefined : query.data }}>
      {() => <NoPreview title={t("noDraft")} />}
    </Loaded>
  );
}

const versionIn = (text: string | null) =>
  /^[1-9]\d{0,9}$/.test(text ?? "") ? Number(text) : undefined;

/** Open while the address has `?compare=N`, perhaps with `&with=M` or `&draft=ID`. */
export function CompareAtAddress({ document }: Pick<Props, "document">) {
  const [query, setQuery] = useSearchParams();
  if (!query.has("compare")) return null;
  const props = {
    document,
    from: versionIn(query.get("compare")),
    to: versionIn(query.get("with")),
  };
  const draftId = query.get("draft");
  return (
    <WideDialog
      key={query.toString()}
      title={t("title")}
      onClose={() => setQuery({}, { replace: true })}
    >
      {draftId ? <WithDraft {...props} draftId={draftId} /> : <Compare {...props} />}
    </WideDialog>
  );
}
