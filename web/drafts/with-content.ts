import { toBase64 } from "@exodus/bytes/base64.js";
import type { Draft } from "../../client/protocol/index.ts";
import type { Bytes } from "../document/content.ts";
import type { BrowserDraft } from "./browser-drafts.ts";

let lastTypedAt = 0;

export function withContent(
  about: Pick<Draft, "id" | "documentId" | "name" | "baseVersion">,
  bytes: Bytes,
): BrowserDraft {
  // It only rises, because the server tells a late request from a new one by it.
  lastTypedAt = Math.max(Date.now(), lastTypedAt + 1);
  const updatedAt = new Date(lastTypedAt).toISOString();
  const content = { size: bytes.length, sha256: "", base64: toBase64(bytes) };
  return { ...about, ...content, updatedAt, refusal: null };
}
