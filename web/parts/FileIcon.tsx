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
import { extensionOf } from "../document/kinds.ts";

export const fileTypes = {
  writing: { extensions: "doc,docx,wps,odt,rtf", Icon: IconFileTypeDoc, color: "blue" },
  sheets: { extensions: "xls,xlsx,xlsm,et,ods,csv", Icon: IconFileSpreadsheet, color: "green" },
  slides: { extensions: "ppt,pptx,dps,odp", Icon: IconPresentation, color: "orange" },
  pdf: { extensions: "pdf,ofd", Icon: IconFileTypePdf, color: "red" },
  images: { extensions: "png,jpg,jpeg,gif,webp,bmp,svg", Icon: IconPhoto, color: "grape" },
  archives: { extensions: "zip,rar,7z,gz", Icon: IconFileZip, color: "yellow" },
  text: { extensions: "txt,md,markdown", Icon: IconFileText, color: "pine" },
};

export function FileIcon({ name, size = 36 }: { name: string; size?: number }) {
  const { Icon, color } = Object.values(fileTypes).find(({ extensions }) =>
    extensions.split(",").includes(extensionOf(name)),
  ) ?? { Icon: IconFile, color: "gray" };
  return (
    <ThemeIcon variant="light" color={color} size={size} aria-hidden>
      <Icon size={size * 0.58} stroke={1.6} />
    </ThemeIcon>
  );
}
