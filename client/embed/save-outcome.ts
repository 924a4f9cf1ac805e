import type { Connection } from "../connection/connection.ts";
import { isRefusal } from "../errors.ts";
import type { Sending } from "./unsaved.ts";

/** The commit is among the first events after its form was read. */
const EVENTS = 50;

/** Whether the host answered this page with an error. Browsers that do not say are taken for no. */
export function pageIsRefusal(): boolean {
  const [navigation] = performance.getEntriesByType("navigation");
  return ((navigation as { responseStatus?: number } | undefined)?.responseStatus ?? 0) >= 400;
}

/**
 * Whether a form that was sent was saved. A newer version on the page is not proof, since a refusal
 * may show the colleague's that caused it: the log says under whose lock it was made.
 */
export async function wasSaved(
  connection: Connection,
  { baseVersion, fence, revision }: Sending,
  page: { fileId: string; userId: string | undefined; version: number },
): Promise<boolean> {
  const risen = page.version > baseVersion;
  try {
    const { events } = await connection.call("events.list", { after: revision, limit: EVENTS });
    for (const event of events.filter(({ fileId }) => fileId === page.fileId)) {
      if (event.fence === fence && ["broken", "expired"].includes(event.type)) return false;
      if (event.type !== "committed" || (event.version ?? 0) <= baseVersion) continue;
      // A host need not say who saved.
      return (event.fence ?? fence) === fence && (risen || event.userId === page.userId);
    }
  } catch (error) {
    if (!isRefusal(error, "resync")) throw error;
  }
  return risen;
}
