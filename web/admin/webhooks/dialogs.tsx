import { Checkbox, Stack, Text, TextInput } from "@mantine/core";
import { limits } from "../../../client/protocol/limits.ts";
import type { Webhook, WebhookTopic } from "../../../client/protocol/webhooks.ts";
import { call } from "../../api/connection.ts";
import { useCommand } from "../../api/queries.ts";
import { write } from "../../api/writes.ts";
import { useEdits, useSaveEdits } from "../../parts/edits.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { SecretDialog } from "../../parts/SecretDialog.tsx";
import { t as parts } from "../../parts/strings.ts";
import { t } from "./strings.ts";

interface Props {
  webhook: Webhook;
  onClose: () => void;
}

const allTopics: WebhookTopic[] = ["notices", "document_locks", "app_locks"];

/** Adds a webhook, or changes the one given. */
export function WebhookDialog({ webhook, onClose }: { webhook?: Webhook; onClose: () => void }) {
  const edits = useEdits<Pick<Webhook, "url" | "topics">>(
    webhook ?? { url: "", topics: ["notices"] },
  );
  const { url, topics } = edits.values;
  const id = webhook?.id ?? "";
  const add = useCommand("webhooks.add", { showsError: true });
  const save = useSaveEdits(edits, {
    read: async () => (await call("webhooks.list", {})).webhooks.find((one) => one.id === id),
    write: (changes) => write("webhooks.update", { id, ...changes }),
    onSuccess: onClose,
  });
  if (add.data) {
    const { secret } = add.data;
    return (
      <SecretDialog title={t("added")} label={t("secret")} secret={secret} onClose={onClose} />
    );
  }
  return (
    <FormDialog
      title={t(webhook ? "editOf" : "add")}
      action={webhook ? parts("save") : t("addAction")}
      command={webhook ? save : add}
      awaitsSecret={!webhook}
      disabled={!url || topics.length === 0}
      onSubmit={() => (webhook ? save.mutate() : add.mutate({ url, topics }))}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        type="url"
        label={t("url")}
        placeholder="https://oa.example.com/doorplate"
        maxLength={limits.urlLength}
        value={url}
        onChange={(event) => edits.edit("url", event.target.value)}
      />
      <Checkbox.Group
        label={t("topics")}
        value={topics}
        onChange={(chosen) => edits.edit("topics", chosen)}
      >
        <Stack gap="xs" mt="xs">
          {allTopics.map((topic) => (
            <Checkbox key={topic} value={topic} label={t(topic)} />
          ))}
        </Stack>
      </Checkbox.Group>
    </FormDialog>
  );
}

export function RemoveDialog({ webhook: { id, url }, onClose }: Props) {
  const remove = useCommand("webhooks.remove", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      danger
      title={t("removeOf")}
      action={t("remove")}
      command={remove}
      onSubmit={() => remove.mutate({ id })}
      onClose={onClose}
    >
      <Text size="sm">{t("removeHint", { url })}</Text>
    </FormDialog>
  );
}
