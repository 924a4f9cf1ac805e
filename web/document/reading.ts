import { useQuery } from "@tanstack/react-query";
import type { Reading } from "../../client/protocol/reading.ts";
import { apiUrl } from "../api/urls.ts";
import { fetchBytes } from "./content.ts";

const fetchJson = async (url: string, signal?: AbortSignal) =>
  JSON.parse(new TextDecoder().decode(await fetchBytes(url, signal))) as Reading;

export const fetchReading = (documentId: string, version: number, signal?: AbortSignal) =>
  fetchJson(apiUrl(`/documents/${encodeURIComponent(documentId)}/reading`, { version }), signal);

export const fetchDraftReading = (draftId: string, signal?: AbortSignal) =>
  fetchJson(apiUrl(`/drafts/${encodeURIComponent(draftId)}/reading`), signal);

/** What the key names never changes, so only a failure is worth fetching again. */
const useKept = (
  key: unknown[],
  read: (signal: AbortSignal) => Promise<Reading>,
  enabled: boolean,
) =>
  useQuery<Reading>({
    queryKey: ["reading", ...key],
    queryFn: ({ signal }) => read(signal),
    enabled,
    staleTime: ({ state }) => (state.data ? "static" : 0),
    structuralSharing: false,
    gcTime: 10_000,
  });

/** What one version says. */
export const useReading = (documentId: string, version: number, enabled = true) =>
  useKept([documentId, version], (signal) => fetchReading(documentId, version, signal), enabled);

export const useDraftReading = ({ id, sha256 }: { id: string; sha256: string }, enabled = true) =>
  useKept([id, sha256], (signal) => fetchDraftReading(id, signal), enabled);
