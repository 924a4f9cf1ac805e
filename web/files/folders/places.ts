import type { Result } from "../../../client/protocol/index.ts";
import { useResult } from "../../api/queries.ts";
import { folderPath } from "../../api/urls.ts";
import { toSearch } from "../../parts/address.ts";
import { t as shell } from "../../shell/strings.ts";
import { t } from "../strings.ts";

export const views = ["shared", "recent", "all"] as const;

/** A folder, or with a null id the top or a view that spans folders. */
export interface Place {
  id: string | null;
  name: string;
  view?: (typeof views)[number];
}

export const top: Place = { id: null, name: shell("files") };
export const viewOf = (view: Place["view"]): Place =>
  view ? { id: null, name: t(view), view } : top;

export const keyOf = ({ id, view }: Pick<Place, "id" | "view">) => id ?? view ?? "top";

/** `kept` is what the address carries from place to place. */
export const addressOf = ({ id, view }: Place, kept?: Record<string, string | undefined>) =>
  folderPath(id) + toSearch({ view, ...kept });

/** From the root that a folder is reached through, down to the folder itself. */
export const wayTo = ({ shared, path, id, name }: Result<"folders.get">): Place[] => [
  shared ? viewOf("shared") : top,
  ...path,
  { id, name },
];

export const useFolder = (id: string | null | undefined) =>
  useResult("folders.get", { id: id ?? "" }, { enabled: Boolean(id) });
