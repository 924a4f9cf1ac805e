import { NumberInput, Textarea } from "@mantine/core";
import { useState } from "react";
import type { App } from "../../../client/protocol/index.ts";
import { t } from "./strings.ts";

/** The fields that registering and changing an app share. `choices` is undefined while one is wrong. */
export function useAppChoices(app?: App) {
  const [text, setText] = useState(app?.origins.join("\n") ?? "");
  const [rate, setRate] = useState<number | string>(app?.requestsPerSecond ?? "");
  const origins = text.split(/[\s,，]+/).filter(Boolean);
  const wrong = origins.find((origin) => !/^https?:\/\/[^/]/i.test(origin));
  const fields = (
    <>
      <Textarea
        rows={3}
        label={t("origins")}
        description={t("originsHint")}
        placeholder="https://oa.example.com"
        spellCheck={false}
        error={wrong && t("notAnOrigin", { text: wrong })}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <NumberInput
        hideControls
        label={t("rate")}
        placeholder={t("noLimit")}
        styles={{ wrapper: { maxWidth: 160 } }}
        min={1}
        allowDecimal={false}
        allowNegative={false}
        value={rate}
        onChange={setRate}
      />
    </>
  );
  const requestsPerSecond = rate === "" ? null : Number(rate);
  return { fields, choices: wrong ? undefined : { origins, requestsPerSecond } };
}
