import { Button, Modal, Stack, Text } from "@mantine/core";
import type { Encoding } from "../../../client/protocol/text-file.ts";
import { useSession } from "../../api/session.ts";
import { useReturnFocus } from "../../parts/FormDialog.tsx";
import { t as common } from "../../parts/strings.ts";
import type { Encoded, Misfit } from "./encode-text.ts";
import { t } from "./strings.ts";

interface Props {
  misfit: Misfit;
  encode: (convertTo: Encoding) => Partial<Encoded>;
  onChoose: (encoding: Encoding) => void;
  onClose: () => void;
}

/** Asks how to save a character that the file has had no way to hold. */
export function ConvertDialog({ misfit: { character, within }, encode, onChoose, onClose }: Props) {
  useReturnFocus();
  const office = useSession().policy.textEncoding;
  const other = within === "GBK" ? "GB18030" : within === "ASCII" && office;
  return (
    <Modal opened title={t("convertTitle")} onClose={onClose}>
      <Stack gap="xs">
        <Text size="sm" mb="xs">
          {within === "ASCII"
            ? t("firstBeyondAscii", { character })
            : t("lacks", { character, encoding: within })}
        </Text>
        <Button data-autofocus onClick={() => onChoose("UTF-8")}>
          {t("convert", { encoding: "UTF-8" })}
        </Button>
        {other && other !== "UTF-8" && !encode(other).misfit && (
          <Button variant="default" onClick={() => onChoose(other)}>
            {t("convert", { encoding: other })}
          </Button>
        )}
        <Button variant="subtle" color="gray" onClick={onClose}>
          {common("cancel")}
        </Button>
      </Stack>
    </Modal>
  );
}
