import type { Content } from "../content.ts";

/** What the view of each kind of file is given. */
export interface ViewProps {
  name: string;
  bytes: Content["bytes"];
  /** Keeps its identity. */
  onUnreadable: (bytes: Content["bytes"]) => void;
}
