import { useSession } from "../api/session.ts";
import { extensionOf } from "../document/kinds.ts";

const extensions = new Set(
  `doc docx docm dot dotx odt rtf wps xls xlsx xlsm xlsb xlt xltx ods et
   ppt pptx pptm pps ppsx pot potx odp dps odg vsd vsdx`.split(/\s+/),
);

/** Whether to offer the browser editor for a file. Its discovery has the last word. */
export const useBrowserEditorFor = (name: string) =>
  useSession().settings.wopi === true && extensions.has(extensionOf(name));
