import { Anchor, Badge, Group, Text } from "@mantine/core";
import { IconCircleCheck, IconRoute, IconUsers } from "@tabler/icons-react";
import { Link } from "react-router";
import type { Document, Workflow } from "../../client/protocol/index.ts";
import { documentPath } from "../api/urls.ts";
import { formatSize } from "../language/format.ts";
import type { Column } from "../parts/DataTable.tsx";
import { FileIcon } from "../parts/FileIcon.tsx";
import { LockBadge } from "../parts/LockBadge.tsx";
import { Time } from "../parts/Time.tsx";
import { TwoLines } from "../parts/TwoLines.tsx";
import { t } from "./strings.ts";

function Name({
  document: { id, name, size, version, access, deletedAt },
}: {
  document: Document;
}) {
  const restricted = access.read !== "everyone" && access.edit !== "everyone";
  const facts = (
    <Group gap={6}>
      {t("facts", { size: formatSize(size), version })}
      {restricted && <IconUsers size={13} role="img" title={t("restricted")} />}
    </Group>
  );
  return (
    <Group gap="sm" wrap="nowrap">
      <FileIcon name={name} />
      <TwoLines below={facts}>
        {deletedAt ? (
          <Text size="sm" fw={500}>
            {name}
          </Text>
        ) : (
          <Anchor component={Link} to={documentPath(id)} size="sm" fw={500} c="inherit">
            {name}
          </Anchor>
        )}
      </TwoLines>
    </Group>
  );
}

function StepBadge({ workflow: { steps, current } }: { workflow: Workflow }) {
  const step = steps[current]?.name;
  const Icon = step ? IconRoute : IconCircleCheck;
  return (
    <Badge size="lg" fz="xs" px={8} color={step ? "blue" : "gray"} leftSection={<Icon size={14} />}>
      {step ? t("atStep", { step, number: current + 1, total: steps.length }) : t("finished")}
    </Badge>
  );
}

export const nameColumn: Column<Document> = {
  label: t("name"),
  cell: (document) => <Name document={document} />,
};

export const statusColumn: Column<Document> = {
  label: t("status"),
  width: "27%",
  cell: ({ lock, workflow }) =>
    (lock ?? workflow) && (
      <Group gap={6} maw="min(100%, 20rem)">
        {lock && <LockBadge lock={lock} />}
        {workflow && <StepBadge workflow={workflow} />}
      </Group>
    ),
};

export const savedColumn: Column<Document> = {
  label: t("saved"),
  width: "17%",
  cell: ({ savedAt, savedBy }) => (
    <TwoLines below={savedBy.userName}>
      <Time at={savedAt} />
    </TwoLines>
  ),
};
