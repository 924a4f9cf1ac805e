import { Button, SimpleGrid, Stack, Text, Title, UnstyledButton } from "@mantine/core";
import { useMemo } from "react";
import { decodeAs, type Encoding, encodings, markOf } from "../../../client/protocol/text-file.ts";
import { t as common } from "../../parts/strings.ts";
import type { Bytes } from "../content.ts";
import { t } from "./strings.ts";

/** From the first line that is not plain ASCII, where the encodings differ. */
function sampleOf(text: string) {
  const start = text.lastIndexOf("\n", text.search(/[^\p{ASCII}]/u)) + 1;
  return text.slice(start, start + 200);
}

interface Props {
  bytes: Bytes;
  hint: string;
  onPick: (encoding: Encoding) => void;
  /** Only if the text can be read as it is. */
  onCancel?: () => void;
}

export function EncodingSamples({ bytes, hint, onPick, onCancel }: Props) {
  const readings = useMemo(() => {
    const mark = markOf(bytes);
    const declared = mark && decodeAs(bytes, mark);
    return declared ? [declared] : encodings.flatMap((name) => decodeAs(bytes, name) ?? []);
  }, [bytes]);
  const unfit = encodings.filter((name) => !readings.some(({ encoding }) => encoding === name));
  return (
    <Stack p="lg">
      <div>
        <Title order={2}>
          {t(onCancel ? "changeEncoding" : unfit.includes("UTF-8") ? "notUtf8" : "unclear")}
        </Title>
        <Text c="dimmed" size="sm" mt={4}>
          {hint}
        </Text>
      </div>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {readings.map(({ encoding, text }) => (
          <UnstyledButton key={encoding} className="encoding" onClick={() => onPick(encoding)}>
            <Text span display="block" fw={600} size="sm">
              {t(encoding)}
            </Text>
            <Text span size="sm" mt={6} lineClamp={3} className="wraps" ff="monospace">
              {sampleOf(text)}
            </Text>
          </UnstyledButton>
        ))}
      </SimpleGrid>
      <Text c="dimmed" size="xs">
        {unfit.length > 0 && t("unfit", { encodings: unfit.join(", ") })}
      </Text>
      {onCancel && (
        <Button variant="default" style={{ alignSelf: "end" }} onClick={onCancel}>
          {common("cancel")}
        </Button>
      )}
    </Stack>
  );
}
