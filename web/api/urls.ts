type Query = Record<string, string | number | boolean | undefined>;

/** Takes a path below `/api/v1`, and leaves undefined values out of the query. */
export function apiUrl(path: string, query: Query = {}): string {
  const url = new URL(`api/v1${path}`, document.baseURI);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url.href;
}

export const contentUrl = (documentId: string, query?: { version?: number; preview?: boolean }) =>
  apiUrl(`/documents/${encodeURIComponent(documentId)}/content`, query);

/** A route of the app, for `<Link>`. */
export const documentPath = (id: string) => `/documents/${encodeURIComponent(id)}`;

/** What has changed in a document since that version, or what a draft would change in it. */
export const comparePath = (id: string, since: number, draftId?: string) =>
  `${documentPath(id)}?compare=${since}${draftId ? `&draft=${encodeURIComponent(draftId)}` : ""}`;

/** Null is the top. */
export const folderPath = (id: string | null) => (id ? `/folders/${encodeURIComponent(id)}` : "/");
