import { verify, type KeyObject } from "node:crypto";
import type { Request } from "express";
import type { Core } from "../core/core.ts";
import type { Discovery, WopiEditor } from "../documents/wopi-editor.ts";
import { MINUTE, SECOND } from "../time.ts";

const OLDEST_MS = 20 * MINUTE;
/** .NET counts tenths of a microsecond from the year 1. */
const TICKS_AT_1970 = 621_355_968_000_000_000n;
/** How often a bad proof may cost a new reading of the keys. */
const REREAD_MS = SECOND;

function withLength(bytes: Buffer) {
  const length = Buffer.alloc(4);
  length.writeInt32BE(bytes.length);
  return Buffer.concat([length, bytes]);
}

interface Signed {
  request: Request;
  accessToken: string;
  /** Ours, as the editor knows it. The request's own may have been changed by a proxy. */
  callbackUrl: string;
}

function judge(
  { key, oldKey }: Discovery,
  { request, accessToken, callbackUrl }: Signed,
  now: number,
) {
  if (!key) return null;
  const stamp = request.get("x-wopi-timestamp") ?? "";
  if (!/^\d{1,18}$/.test(stamp)) return "The call has no proof, though discovery has a key.";
  if (now - Number((BigInt(stamp) - TICKS_AT_1970) / 10_000n) > OLDEST_MS) {
    return "The proof is over 20 minutes old. Compare the two servers' clocks.";
  }
  const ticks = Buffer.alloc(8);
  ticks.writeBigInt64BE(BigInt(stamp));
  const url = (callbackUrl + request.originalUrl.slice(1)).toUpperCase();
  const signed = Buffer.concat([Buffer.from(accessToken), Buffer.from(url), ticks].map(withLength));
  const fits = (header: string, by: KeyObject | undefined) =>
    by && verify("sha256", signed, by, Buffer.from(request.get(header) ?? "", "base64"));
  // Either side may be one change of keys ahead.
  return fits("x-wopi-proof", key) || fits("x-wopi-proofold", key) || fits("x-wopi-proof", oldKey)
    ? null
    : `The proof does not fit the editor's keys and the address ${callbackUrl}.`;
}

/** Why a call cannot be taken for the editor's, or null. */
export async function whyUnproven({ journal }: Core, editor: WopiEditor, call: Signed) {
  const now = journal.clock(Date.now());
  const known = editor.known ?? (await editor.discovery());
  // Not awaited, so that no save depends on discovery being up. A node that hears only from the
  // editor has no other occasion to learn that a key was added or withdrawn.
  editor.discovery().catch(() => undefined);
  const problem = judge(known, call, now);
  if (!problem) return null;
  // An editor may make new keys whenever it starts.
  const fresh = await editor.discovery(REREAD_MS).catch(() => undefined);
  return fresh ? judge(fresh, call, now) : problem;
}
