import { Box, Button, Divider, Group } from "@mantine/core";
import { Fragment, useMemo, useState } from "react";
import type { Block, Paragraph, WordReading } from "../../../../client/protocol/reading.ts";
import { paragraphsOf } from "../../../../client/protocol/reading-text.ts";
import { Blocks, Comment } from "../Blocks.tsx";
import { t } from "../strings.ts";

/** Blocks and rows shown at a time: about a hundred pages. */
const STEP = 3000;

const weightOf = (block: Block) => (block.type === "table" ? block.rows.length : 1);

function firstOf(blocks: Block[], count: number) {
  let left = count;
  return blocks.flatMap((block) => {
    if (left <= 0) return [];
    const shown = block.type === "table" ? { ...block, rows: block.rows.slice(0, left) } : block;
    left -= weightOf(block);
    return [shown];
  });
}

/** Each comment goes after the last paragraph that it is on. */
function placeComments({ body, notes, comments }: WordReading) {
  const ends = new Map<string, Paragraph>();
  for (const paragraph of paragraphsOf([...body, ...notes.flatMap(({ blocks }) => blocks)])) {
    for (const id of paragraph.runs.flatMap((run) => run.comments ?? [])) ends.set(id, paragraph);
  }
  const placed = new Map<Paragraph, typeof comments>();
  for (const comment of comments) {
    const end = ends.get(comment.id);
    if (end) placed.set(end, [...(placed.get(end) ?? []), comment]);
  }
  return { placed, loose: comments.filter(({ id }) => !ends.has(id)) };
}

/** All that a Word file says, without its looks. */
export function PlainText({ reading }: { reading: WordReading }) {
  const { body, notes, margins } = reading;
  const [count, setCount] = useState(STEP);
  const { placed, loose } = useMemo(() => placeComments(reading), [reading]);
  const whole = body.reduce((sum, block) => sum + weightOf(block), 0) <= count;
  return (
    <div className="reading zoomed">
      <Blocks blocks={firstOf(body, count)} comments={placed} />
      {!whole && (
        <Button variant="default" fullWidth onClick={() => setCount(count + STEP)}>
          {t("showMore")}
        </Button>
      )}
      {notes.length > 0 && <Divider mt="md" label={t("notes")} labelPosition="left" />}
      {notes.map(({ type, id, label, blocks }) => (
        <Group key={type + id} gap="xs" align="baseline" wrap="nowrap">
          <sup>{label}</sup>
          <Box miw={0}>
            <Blocks blocks={blocks} comments={placed} />
          </Box>
        </Group>
      ))}
      {margins.map(({ type, blocks }, at) => (
        <Fragment key={at}>
          <Divider mt="md" label={t(type)} labelPosition="left" />
          <Blocks blocks={blocks} />
        </Fragment>
      ))}
      {loose.map((comment) => (
        <Comment key={comment.id} {...comment} />
      ))}
    </div>
  );
}
