import { SimpleGrid, Stack, Text, Title, UnstyledButton } from "@mantine/core";
import { useMemo } from "react";
import type { Bytes } from "../content.ts";
import { t } from "./strings.ts";
import { decodeAs, type Encoding, encodings } from "./text-file.ts";
import { usePickedEncoding } from "./use-text.ts";

/** From the first line that is not plain ASCII, where the encodings differ. */
function sampleOf(text: string) {
  const start = text.lastIndexOf("\n", text.search(/[^\p{ASCII}]/u)) + 1;
  return text.slice(start, start + 200);
}

interface Props {
  bytes: Bytes;
  hint: string;
  onPick: (encoding: Encoding) => void;
}

export function EncodingSamples({ bytes, hint, onPick }: Props) {
  const readings = useMemo(
    () => encodings.flatMap((encoding) => decodeAs(bytes, encoding) ?? []),
    [bytes],
  );
  const unfit = encodings.filter((name) => !readings.some(({ encoding }) => encoding === name));
  return (
    <Stack p="lg">
      <div>
        <Title order={2}>{t(unfit.includes("UTF-8") ? "notUtf8" : "unclear")}</Title>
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
    </Stack>
  );
}

export function EncodingPicker({ documentId, bytes }: { documentId: string; bytes: Bytes }) {
  const { pick } = usePickedEncoding(documentId);
  return <EncodingSamples bytes={bytes} hint={t("pickEncoding")} onPick={pick} />;
}
