import type { Refusal, RefusalCode } from "./protocol/refusals.ts";

/** What every call throws. `locked` is "someone has it"; `unavailable` is "no answer came". */
export class DoorplateError<Code extends RefusalCode = RefusalCode> extends Error {
  override name = "DoorplateError";
  readonly code: Code;
  /** The refusal whole, with what its code carries: `lock`, `reason`, `version`, `draftId`… */
  readonly refusal: Refusal<Code>;

  constructor(refusal: Refusal<Code>, options?: ErrorOptions) {
    super(refusal.detail, options);
    this.code = refusal.code;
    this.refusal = refusal;
  }
}

/** A wait that ended with the lock still held. Its code is `locked`. */
export class WaitTimeoutError extends DoorplateError<"locked"> {
  override name = "WaitTimeoutError";

  constructor(refusal: Refusal<"locked">, waitMs: number) {
    super(refusal);
    const { fileId, userName } = refusal.lock;
    this.message = `Timed out after ${waitMs} ms: ${fileId} is locked by ${userName}.`;
  }
}

/** Narrows a caught value: `if (isRefusal(error, "locked")) error.refusal.lock`. */
export function isRefusal<Code extends RefusalCode>(
  error: unknown,
  ...codes: Code[]
): error is DoorplateError<Code> {
  if (!(error instanceof DoorplateError)) return false;
  return codes.length === 0 || codes.includes(error.code as Code);
}

/** The same call may well succeed later. After `unavailable` it may even have taken effect. */
export const isTemporary = (error: unknown) => isRefusal(error, "unavailable", "rate_limited");

export const unavailable = (detail: string, cause?: unknown) =>
  new DoorplateError<"unavailable">(
    { ok: false, code: "unavailable", detail, retryAfterMs: 1000 },
    { cause },
  );
