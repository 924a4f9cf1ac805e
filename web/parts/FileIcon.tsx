import { ThemeIcon } from "@mantine/core";
import {
  IconFile,
  IconFileSpreadsheet,
  IconFileText,
  IconFileTypeDoc,
  IconFileTypePdf,
  IconFileZip,
  IconPhoto,
  IconPresentation,
} from "@tabler/icons-react";

const looks = [
  { names: /\.(docx?|wps|odt|rtf)$/i, Icon: IconFileTypeDoc, color: "blue" },
  { names: /\.(xlsx?|xlsm|et|ods|csv)$/i, Icon: IconFileSpreadsheet, color: "green" },
  { names: /\.(pptx?|dps|odp)$/i, Icon: IconPresentation, color: "orange" },
  { names: /\.(pdf|ofd)$/i, Icon: IconFileTypePdf, color: "red" },
  { names: /\.(png|jpe?g|gif|webp|bmp|svg)$/i, Icon: IconPhoto, color: "grape" },
  { names: /\.(zip|rar|7z|gz)$/i, Icon: IconFileZip, color: "yellow" },
  { names: /\.(txt|md|markdown)$/i, Icon: IconFileText, color: "pine" },
];

export function FileIcon({ name, size = 36 }: { name: string; size?: number }) {
  const { Icon, color } = looks.find(({ names }) => names.test(name)) ?? {
    Icon: IconFile,
    color: "gray",
  };
  return (
    <ThemeIcon variant="light" color={color} size={size} aria-hidden>
      <Icon size={size * 0.58} stroke={1.6} />
    </ThemeIcon>
  );
}
