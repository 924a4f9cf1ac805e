import { Button, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import type { Someone } from "../../../client/protocol/index.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { toFieldValue } from "../../document/check-out/due.ts";
import { useEdits } from "../../parts/edits.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { PersonPicker } from "../../parts/PersonPicker.tsx";
import { Loaded } from "../../parts/states.tsx";
import { t as parts } from "../../parts/strings.ts";
import { t } from "./strings.ts";

const WEEK = 7 * 86_400_000;

/** The reader's own cover, or for an admin that of `person`. */
export function CoverDialog({ person, onClose }: { person?: Someone; onClose: () => void }) {
  const me = useSession().person;
  const userId = person?.userId;
  const query = useResult("cover.get", { userId }, { gcTime: 0 });
  const cover = query.data?.cover;
  const [now] = useState(Date.now);
  const { values, edit } = useEdits({
    standIn: cover?.standIn ?? null,
    from: toFieldValue(new Date(cover?.from ?? now)),
    to: toFieldValue(new Date(cover?.to ?? now + WEEK)),
  });
  const set = useCommand("cover.set", { showsError: true, onSuccess: onClose });

  const { standIn } = values;
  const [from, to] = [new Date(values.from), new Date(values.to)];
  const inOrder = from < to && now < to.getTime();
  const oneself = standIn?.userId === (person ?? me).userId;
  function save() {
    if (!standIn) return;
    const period = { from: from.toISOString(), to: to.toISOString() };
    set.mutate({ userId, cover: { standIn: standIn.userId, ...period } });
  }

  return (
    <FormDialog
      title={person ? t("coverOf", { name: person.userName }) : t("cover")}
      action={parts("save")}
      command={set}
      disabled={!standIn || oneself || !inOrder}
      onSubmit={save}
      onClose={onClose}
    >
      <Text size="sm">{t("coverHint")}</Text>
      <Loaded query={query}>
        {() => (
          <>
            <PersonPicker
              label={t("standIn")}
              error={oneself && t("notOneself")}
              value={standIn}
              onChange={(chosen) => edit("standIn", chosen)}
            />
            {(["from", "to"] as const).map((end) => (
              <TextInput
                key={end}
                type="datetime-local"
                label={t(end)}
                error={end === "to" && !inOrder && t("badPeriod")}
                value={values[end]}
                onChange={(event) => edit(end, event.target.value)}
              />
            ))}
          </>
        )}
      </Loaded>
      {cover && (
        <Button
          variant="default"
          disabled={set.isPending}
          onClick={() => set.mutate({ userId, cover: null })}
        >
          {t("endCover")}
        </Button>
      )}
    </FormDialog>
  );
}
