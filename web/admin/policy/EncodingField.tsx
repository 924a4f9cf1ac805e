import { NativeSelect } from "@mantine/core";
import type { Policy } from "../../../client/protocol/index.ts";
import { defineStrings } from "../../language/strings.ts";

const t = defineStrings({
  label: ["Text that is not UTF-8", "非 UTF-8 文本的编码", "非 UTF-8 文字的編碼"],
  hint: [
    "How the page reads such a file, until someone chooses another encoding for it.",
    "页面按此编码读取这类文件，除非有人为该文件另选了编码。",
    "頁面會以這個編碼讀取這類檔案，除非有人為該檔案另選了編碼。",
  ],
  ask: ["Ask each time", "每次询问", "每次詢問"],
  simplified: ["Simplified Chinese", "简体中文", "簡體中文"],
  traditional: ["Traditional Chinese", "繁体中文", "繁體中文"],
  western: ["Western European", "西欧语言", "西歐語言"],
});

const offered = [
  ["GB18030", "simplified"],
  ["Big5", "traditional"],
  ["Windows-1252", "western"],
] as const;

type Choice = Policy["textEncoding"];

export function EncodingField({
  value,
  onChange,
}: {
  value: Choice;
  onChange: (value: Choice) => void;
}) {
  const data = [
    ...offered.map(([name, use]) => ({ value: name, label: `${name} · ${t(use)}` })),
    { value: "", label: t("ask") },
  ];
  return (
    <NativeSelect
      label={t("label")}
      description={t("hint")}
      styles={{ wrapper: { maxWidth: 320 } }}
      // The API takes more than is offered here.
      data={value === null || data.some((one) => one.value === value) ? data : [value, ...data]}
      value={value ?? ""}
      onChange={(event) => onChange((event.target.value || null) as Choice)}
    />
  );
}
