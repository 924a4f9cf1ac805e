import { Alert, Button, List, SegmentedControl, Text } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useMemo, useState } from "react";
import { paragraphsOf } from "../../../../client/protocol/reading-text.ts";
import { Frame } from "../Frame.tsx";
import { t } from "../strings.ts";
import { xmlBytesOf } from "./package.ts";
import { type Outcome, Pages, type WordFile } from "./Pages.tsx";
import { PlainText } from "./PlainText.tsx";

/** Laying out more than this would hold the tab for many seconds. */
const MOST_PARAGRAPHS = 10_000;
const MOST_XML_BYTES = 16 * 2 ** 20;

function obstacleIn({ bytes, reading }: Omit<WordFile, "name">) {
  try {
    const long = [...paragraphsOf(reading.body)].length > MOST_PARAGRAPHS;
    return long || xmlBytesOf(bytes) > MOST_XML_BYTES ? "tooLongForPages" : undefined;
  } catch {
    return "pagesFailed";
  }
}

function Missing({ passages, onRead }: { passages: string[]; onRead: () => void }) {
  return (
    <Alert
      color="yellow"
      radius={0}
      flex="none"
      icon={<IconAlertTriangle />}
      title={t("missing")}
      className="wraps"
    >
      <List size="sm">
        {passages.slice(0, 3).map((passage, at) => (
          <List.Item key={at}>
            <Text size="sm" lineClamp={2}>
              {passage}
            </Text>
          </List.Item>
        ))}
      </List>
      <Button variant="default" size="xs" mt="xs" onClick={onRead}>
        {t("readPlain")}
      </Button>
    </Alert>
  );
}

/** A Word file as pages, checked against its reading, or as the plain text of that reading. */
export function WordView({ name, bytes, reading }: WordFile) {
  const [chosen, choose] = useState("pages");
  const [painted, setPainted] = useState<Outcome & { bytes: Uint8Array }>();
  const failed = painted?.failed && painted.bytes === bytes;
  const foreseen = useMemo(() => obstacleIn({ bytes, reading }), [bytes, reading]);
  const obstacle = foreseen ?? (failed && "pagesFailed");
  const view = obstacle ? "plain" : chosen;
  const checked = view === "pages" && painted && !painted.failed ? painted : undefined;
  const remark = obstacle ? t(obstacle) : checked?.gaps ? t("gaps", { count: checked.gaps }) : "";

  const tools = (
    <SegmentedControl
      size="xs"
      aria-label={t("view")}
      value={view}
      onChange={choose}
      data={[
        { value: "pages", label: t("pages"), disabled: Boolean(obstacle) },
        { value: "plain", label: t("plain") },
      ]}
    />
  );
  const notice = (
    <>
      {checked?.missing[0] !== undefined && (
        <Missing passages={checked.missing} onRead={() => choose("plain")} />
      )}
      {remark && (
        <Text role="status" className="pane-bar" size="sm" px="sm" py={6}>
          {remark}
        </Text>
      )}
    </>
  );
  return (
    <Frame tools={tools} notice={notice}>
      {(zoom) =>
        view === "plain" ? (
          <PlainText reading={reading} />
        ) : (
          <Pages
            {...{ name, bytes, reading, zoom }}
            onPainted={(outcome) => setPainted({ ...outcome, bytes })}
          />
        )
      }
    </Frame>
  );
}
