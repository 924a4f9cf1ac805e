import { NumberInput, Textarea } from "@mantine/core";
import type { App } from "../../../client/protocol/index.ts";
import type { Edits } from "../../parts/edits.ts";
import { t } from "./strings.ts";

/** The gaps stay among the pieces, so that the text shows as it was typed. */
const piecesOf = (text: string) => text.split(/([\s,，])/);
const originsIn = (pieces: string[]) => pieces.filter((piece) => /[^\s,，]/.test(piece));

export const formOf = (app?: App) => ({
  pieces: piecesOf(app?.origins.join("\n") ?? ""),
  rate: (app?.requestsPerSecond ?? "") as number | string,
});
type Form = ReturnType<typeof formOf>;

export const choicesOf = ({ pieces, rate }: Partial<Form>) => ({
  origins: pieces && originsIn(pieces),
  requestsPerSecond: rate === "" ? null : rate === undefined ? rate : Number(rate),
});

export const wrongOrigin = ({ pieces }: Form) =>
  originsIn(pieces).find((origin) => !/^https?:\/\/[^/]/i.test(origin));

/** The fields that registering and changing an app share. */
export function AppFields({ edits: { values, edit } }: { edits: Edits<Form> }) {
  const wrong = wrongOrigin(values);
  return (
    <>
      <Textarea
        rows={3}
        label={t("origins")}
        description={t("originsHint")}
        placeholder="https://oa.example.com"
        spellCheck={false}
        error={wrong && t("notAnOrigin", { text: wrong })}
        value={values.pieces.join("")}
        onChange={(event) => edit("pieces", piecesOf(event.target.value))}
      />
      <NumberInput
        hideControls
        label={t("rate")}
        placeholder={t("noLimit")}
        styles={{ wrapper: { maxWidth: 160 } }}
        min={1}
        allowDecimal={false}
        allowNegative={false}
        value={values.rate}
        onChange={(rate) => edit("rate", rate)}
      />
    </>
  );
}
