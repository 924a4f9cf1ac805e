import { Box, Button, Group, Text } from "@mantine/core";
import { IconCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { isRefusal } from "../../../client/errors.ts";
import { describeError } from "../../api/refusals.ts";
import { formatSize } from "../../language/format.ts";
import { FileIcon } from "../../parts/FileIcon.tsx";
import { FolderIcon } from "../columns.tsx";
import type { Answer } from "./namesakes.ts";
import { t } from "./strings.ts";
import { type FileJob, type FolderJob, isAsked } from "./upload.ts";

interface AnswersProps {
  label: string;
  /** The files that the answer is for. */
  jobs: FileJob[];
  onAnswer: (jobs: FileJob[], answer: Answer) => void;
}

export function Answers({ label, jobs, onAnswer }: AnswersProps) {
  return (
    <Group gap={6} mt={6} role="group" aria-label={label}>
      {(["version", "both", "skip"] as const).map((answer) => {
        const able = jobs.filter(({ namesake }) => answer !== "version" || namesake?.base);
        const given = able.length > 0 && able.every((job) => job.answer === answer);
        return (
          <Button
            key={answer}
            size="xs"
            variant={given ? "filled" : "default"}
            aria-pressed={given}
            disabled={able.length === 0}
            onClick={() => onAnswer(able, answer)}
          >
            {t(answer)}
          </Button>
        );
      })}
    </Group>
  );
}

function Row(props: { icon: ReactNode; job: FileJob | FolderJob; children: ReactNode }) {
  const { icon, job, children } = props;
  return (
    <Group gap="sm" wrap="nowrap" align="flex-start" role="listitem">
      {icon}
      <Box flex={1} className="wraps">
        <Text size="sm" fw={500}>
          {job.path}
        </Text>
        {job.error !== undefined && (
          <Text size="xs" c="var(--mantine-color-error)" role="alert">
            {describeError(job.error)}{" "}
            {isRefusal(job.error) && job.error.refusal.draftId && t("keptAsDraft")}
          </Text>
        )}
        {children}
      </Box>
      {"file" in job && job.stored && <IconCheck size={20} role="img" title={t("stored")} />}
    </Group>
  );
}

export function FileRow({ job, onAnswer }: { job: FileJob } & Pick<AnswersProps, "onAnswer">) {
  const { file, namesake } = job;
  return (
    <Row icon={<FileIcon name={file.name} />} job={job}>
      <Text size="xs" c="dimmed">
        {formatSize(file.size)}
      </Text>
      {namesake && isAsked(job) && (
        <>
          <Text size="xs">
            {namesake.facts.length > 0
              ? [t("sameName"), ...namesake.facts].join(" ")
              : t("nameTaken")}
          </Text>
          <Text size="xs" fw={500} c="var(--mantine-color-yellow-light-color)">
            {namesake.doubts.join(" ")}
          </Text>
          <Answers label={job.path} jobs={[job]} onAnswer={onAnswer} />
        </>
      )}
    </Row>
  );
}

export function FolderRow({ job }: { job: FolderJob }) {
  const isNew = !job.id || job.made;
  return (
    <Row icon={<FolderIcon />} job={job}>
      <Text size="xs" c={isNew ? "dimmed" : undefined}>
        {t(!isNew ? "merges" : job.parent?.id === null ? "yoursAlone" : "newFolder")}
      </Text>
    </Row>
  );
}
