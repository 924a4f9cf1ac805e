import { unavailable } from "../../client/errors.ts";
import { limits } from "../../client/protocol/limits.ts";
import { notifyFailure, notifyRefused } from "../api/notify.ts";
import { apiUrl } from "../api/urls.ts";
import { download, downloadCopy } from "../document/content.ts";
import { idsOf, isDocument, type Item } from "./items.ts";
import { t } from "./strings.ts";

/** A document comes as it is, and anything more as a zip. */
export function downloadItems(items: Item[]) {
  const [first] = items;
  if (first && items.length === 1 && isDocument(first)) downloadCopy(first);
  else void downloadZip(items);
}

async function downloadZip(items: Item[]) {
  const { documentIds, folderIds } = idsOf(items);
  const url = apiUrl("/zip", {
    documentIds: documentIds.join() || undefined,
    folderIds: folderIds.join() || undefined,
  });
  // Of a refused download, a browser says only that it failed.
  const status = (await fetch(url, { method: "HEAD" }).catch(() => undefined))?.status;
  if (status === 200) download(url, "");
  else if (status === 413) notifyRefused(t("zipTooLarge", { count: limits.itemsPerZip }));
  else if (status === 429) notifyRefused(t("zipsUnderWay"));
  else if (status && status < 500) notifyRefused(t("zipGone"));
  else notifyFailure(unavailable("The zip was not begun."));
}
