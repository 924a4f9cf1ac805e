const named = {
  text: `txt text md markdown csv tsv log json xml yaml yml toml ini conf cfg properties html htm css
    js ts sql sh bat py java rst tex srt`,
  office: "docx docm dotx doc dot wps wpt rtf odt xlsx xlsm xltx ods pptx pptm ppsx odp",
  pdf: "pdf",
};
export type Format = keyof typeof named;

const formats = new Map(
  Object.entries(named).flatMap(([format, extensions]) =>
    extensions.split(/\s+/).map((extension) => [extension, format as Format]),
  ),
);

export const extensionOf = (name: string) => /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

/** Undefined if its words cannot be read. Which office format a file is in, only its bytes tell. */
export const formatOf = (name: string) => formats.get(extensionOf(name));
