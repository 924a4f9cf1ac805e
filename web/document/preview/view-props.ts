import type { Bytes } from "../content.ts";

/** What the view of each kind of file is given. */
export interface ViewProps {
  id: string;
  name: string;
  version: number;
}

/** For a view that needs the file's bytes and nothing else. */
export interface BytesProps {
  name: string;
  bytes: Bytes;
  /** Keeps its identity. */
  onUnreadable: (bytes: Bytes) => void;
}
