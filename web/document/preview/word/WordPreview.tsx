import { useQuery } from "@tanstack/react-query";
import { Loaded } from "../../../parts/states.tsx";
import { fetchVersion } from "../../content.ts";
import { fetchReading } from "../../reading.ts";
import { Unreadable } from "../NoPreview.tsx";
import type { ViewProps } from "../view-props.ts";
import { WordView } from "./WordView.tsx";

/** The reading comes first, so that the tab never unpacks a file that the server has refused. */
async function fetchWordFile(id: string, version: number, signal: AbortSignal) {
  const reading = await fetchReading(id, version, signal);
  if (reading.kind === "word")
    return { file: { reading, bytes: await fetchVersion(id, version, signal) } };
  return { cause: reading.kind === "unreadable" ? reading.cause : undefined };
}

export function WordPreview({ id, name, version }: ViewProps) {
  // One query, so that the bytes of one version are never checked against the reading of another.
  const query = useQuery<Awaited<ReturnType<typeof fetchWordFile>>>({
    queryKey: ["word", id, version],
    queryFn: ({ signal }) => fetchWordFile(id, version, signal),
    placeholderData: (former) => former,
    staleTime: ({ state }) => (state.data ? "static" : 0),
    gcTime: 10_000,
    structuralSharing: false,
  });
  return (
    <Loaded query={query}>
      {({ file, cause }) =>
        file ? <WordView name={name} {...file} /> : <Unreadable cause={cause} />
      }
    </Loaded>
  );
}
