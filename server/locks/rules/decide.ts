import type { FileRecord } from "../record.ts";
import { FileChange, type Moment } from "./file-change.ts";

/** A rule is pure: no I/O and no clock. A refusal is its return value. */
export type Rule<Reply> = (file: FileChange) => Reply;

/** state, command, time → state, events, reply. The record that was passed in is left as it was. */
export function decide<Reply>(record: FileRecord, moment: Moment, rule: Rule<Reply>) {
  const file = new FileChange(record, moment);
  file.settle();
  const reply = rule(file);
  file.serveLine();
  const { space, fileId, lock, line, version, spent, receipts, events, served } = file;
  const next: FileRecord = { space, fileId, lock, line, version, spent, receipts };
  return { next, events, served, reply };
}

/** The rule with nothing to add to settling. */
export const settle: Rule<void> = () => undefined;
