import { Text } from "@mantine/core";
import { IconAlertTriangle, IconLock, IconLockOpen, IconPencil } from "@tabler/icons-react";
import type { FileState } from "../../../client/protocol/index.ts";
import type { Editing } from "../../../client/react.ts";
import { formatFacts } from "../../language/format.ts";
import { useContact } from "../../parts/Department.tsx";
import { HolderContact } from "./HolderContact.tsx";
import { t } from "./strings.ts";
import type { Wording } from "./wording.ts";

const icons = { free: IconLockOpen, mine: IconPencil, held: IconLock, lost: IconAlertTriangle };

function Waiter({ userId, userName, note }: FileState["waiting"][number]) {
  const name = formatFacts(userName, useContact(userId)?.department);
  return <li>{note ? t("waiterWithNote", { name, note }) : name}</li>;
}

function Line({ editing: { file, place } }: { editing: Editing }) {
  if (!file?.waiting.length) return null;
  return (
    <div className="banner-line">
      <Text size="sm" fw={600}>
        {place ? t("yourPlace", { place }) : t("waiting", { count: file.waiting.length })}
      </Text>
      <ol>
        {file.waiting.slice(0, 3).map((waiter) => (
          <Waiter key={waiter.userId} {...waiter} />
        ))}
      </ol>
      {file.waiting.length > 3 && (
        <Text size="sm">{t("moreWaiting", { count: file.waiting.length - 3 })}</Text>
      )}
    </div>
  );
}

/** What a banner says, with the line of those who wait. */
export function Words({ wording, editing }: { wording: Wording; editing: Editing }) {
  const { tone, title, lines } = wording;
  const Icon = icons[tone];
  const other = tone === "held" && editing.holder === "other" && editing.file?.lock;
  return (
    <>
      <Icon className="banner-icon" size={22} aria-hidden />
      <div role="status" className="banner-words wraps">
        <Text fw={600}>{title}</Text>
        {other && <HolderContact userId={other.userId} />}
        {lines.filter(Boolean).map((line, at) => (
          <Text key={at} size="sm" className="banner-fact">
            {line}
          </Text>
        ))}
        <Line editing={editing} />
      </div>
    </>
  );
}
