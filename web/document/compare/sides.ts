import { useQuery } from "@tanstack/react-query";
import { useSession } from "../../api/session.ts";
import { draftBytes, type KeptDraft, sendDraft } from "../../drafts/store.ts";
import { fetchVersion } from "../content.ts";
import { fetchDraftReading, fetchReading } from "../reading.ts";

/** A version's number, or a draft. */
export type Source = number | KeptDraft;

export const keyOf = (source: Source) =>
  typeof source === "number" ? `${source}` : `${source.id} ${source.updatedAt}`;

function useSide<Data>(
  key: string[],
  source: Source,
  fetch: (signal: AbortSignal) => Promise<Data>,
) {
  return useQuery<Data>({
    queryKey: ["compared", ...key, keyOf(source)],
    queryFn: ({ signal }) => fetch(signal),
    staleTime: ({ state }) => (state.data ? "static" : 0),
    structuralSharing: false,
    gcTime: 10_000,
  });
}

export const useBytesOf = (id: string, source: Source) =>
  useSide(["bytes", id], source, async (signal) =>
    typeof source === "number"
      ? { version: source, bytes: await fetchVersion(id, source, signal) }
      : { version: source.baseVersion, bytes: await draftBytes(source) },
  );

export function useReadingOf(id: string, source: Source) {
  const { userId } = useSession().person;
  return useSide(["reading", id], source, async (signal) => {
    if (typeof source === "number") return fetchReading(id, source, signal);
    await sendDraft(userId, source);
    return fetchDraftReading(source.id, signal);
  });
}
