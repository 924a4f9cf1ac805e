import type { Refusal, Someone } from "../../../client/protocol/index.ts";
import { announce, repeatOf } from "./commit.ts";
import { MEMORY_MS, type FileChange } from "./file-change.ts";

/** With a `request`, it leaves a receipt, by which any of the host's processes knows a repeat. */
export function announceOnce(file: FileChange, who: Someone, version?: number, request?: string) {
  if (request === undefined) return announce(file, who, version);
  const repeat = repeatOf(file, request);
  if (repeat) return repeat.version;
  const current = announce(file, who, version);
  const { space, fileId, now } = file;
  file.receipts = [
    ...file.receipts.filter((row) => row.request !== request),
    { space, fileId, request, version: version ?? current, forgetAt: now + MEMORY_MS },
  ];
  return current;
}

export function refuseRepeat(file: FileChange, request?: string): Refusal | undefined {
  const repeat = repeatOf(file, request);
  if (!repeat) return undefined;
  const { version } = repeat;
  const detail = `This save was made already, as version ${version}.`;
  return { ok: false, code: "stale_version", detail, version };
}
