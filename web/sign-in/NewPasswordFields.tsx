import { useEffect, useRef, useState } from "react";
import { PasswordField } from "./fields.tsx";
import { t } from "./strings.ts";

interface Props {
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

/** A password of one's own, typed twice. The form does not submit while the two differ. */
export function NewPasswordFields({ value, onChange, autoFocus }: Props) {
  const [again, setAgain] = useState("");
  const second = useRef<HTMLInputElement>(null);
  const differs = again !== value;
  useEffect(() => second.current?.setCustomValidity(differs ? t("differs") : ""), [differs]);
  return (
    <>
      <PasswordField isNew label={t("newPassword")} {...{ value, onChange, autoFocus }} />
      <PasswordField
        ref={second}
        label={t("again")}
        autoComplete="new-password"
        error={differs && again.length >= value.length && t("differs")}
        value={again}
        onChange={setAgain}
      />
    </>
  );
}
