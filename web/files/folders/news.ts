import { useThrottledCallback } from "@mantine/hooks";
import { useEffect } from "react";
import { connection } from "../../api/connection.ts";
import { refresh } from "../../api/queries.ts";

/** Keeps the folders on screen current. The server tells only a page that watches a list. */
export function useFolderNews() {
  // An import makes hundreds of folders a second.
  const hear = useThrottledCallback(() => void refresh("folders.list", "folders.get"), 1000);
  useEffect(() => connection.on("folders.changed", hear), [hear]);
}
