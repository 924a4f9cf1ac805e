import { Checkbox, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { limits } from "../../../client/protocol/limits.ts";
import type { Webhook, WebhookTopic } from "../../../client/protocol/webhooks.ts";
import { useCommand } from "../../api/queries.ts";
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
  const [url, setUrl] = useState(webhook?.url ?? "");
  const [topics, setTopics] = useState<WebhookTopic[]>(webhook?.topics ?? ["notices"]);
  const add = useCommand("webhooks.add", { showsError: true });
  const update = useCommand("webhooks.update", { showsError: true, onSuccess: onClose });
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
      command={webhook ? update : add}
      disabled={!url || topics.length === 0}
      onSubmit={() =>
        webhook ? update.mutate({ id: webhook.id, url, topics }) : add.mutate({ url, topics })
      }
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        type="url"
        label={t("url")}
        placeholder="https://oa.example.com/doorplate"
        maxLength={limits.urlLength}
        value={url}
        onChange={(event) => setUrl(event.target.value)}
      />
      <Checkbox.Group label={t("topics")} value={topics} onChange={setTopics}>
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
