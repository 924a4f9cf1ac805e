import type { OfficeProgram } from "../../client/protocol/index.ts";
import { extensionOf } from "../document/kinds.ts";

const word = ["docx", "docm", "doc", "rtf"];
const excel = ["xlsx", "xlsm", "xls"];
const powerpoint = ["pptx", "pptm", "ppt"];

/** `scheme` is what the program registers with the system when it is installed. */
export const programs: Record<OfficeProgram, { name: string; scheme: string; opens: string[] }> = {
  word: { name: "Word", scheme: "ms-word", opens: word },
  excel: { name: "Excel", scheme: "ms-excel", opens: excel },
  powerpoint: { name: "PowerPoint", scheme: "ms-powerpoint", opens: powerpoint },
  libreoffice: {
    name: "LibreOffice",
    scheme: "vnd.libreoffice.command",
    opens: [...word, ...excel, ...powerpoint, "odt", "ods", "odp", "odg"],
  },
};

export const allPrograms = Object.keys(programs) as OfficeProgram[];

export const programsFor = (fileName: string) =>
  allPrograms.filter((program) => programs[program].opens.includes(extensionOf(fileName)));

/** "ofe" is "open for editing". */
export const launchUrl = (program: OfficeProgram, editLink: string) =>
  `${programs[program].scheme}:ofe|u|${editLink}`;
