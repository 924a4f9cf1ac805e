import type { z } from "zod";
import type { Refusal, RefusalCause } from "../client/protocol/index.ts";

/** Carries a refusal out of nested code, and rolls back the write that it was raised in. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.detail);
  }
}

export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === "object" && value !== null && "ok" in value && value.ok === false;

export function refuse(refusal: Refusal): never {
  throw new Refused(refusal);
}

export function unlessRefused<T>(value: T | Refusal): T {
  return isRefusal(value) ? refuse(value) : value;
}

export const invalid = (field: string, problem: string, cause?: RefusalCause): Refusal => ({
  ok: false,
  code: "invalid",
  detail: `${field}: ${problem}`,
  field,
  cause,
});

const plain =
  (code: "unauthenticated" | "forbidden" | "not_found") =>
  (detail: string, cause?: RefusalCause): Refusal => ({ ok: false, code, detail, cause });

export const unauthenticated = plain("unauthenticated");
export const forbidden = plain("forbidden");
export const notFound = plain("not_found");

export const tooLarge = (detail: string, limit: number, cause?: RefusalCause): Refusal => ({
  ok: false,
  code: "too_large",
  detail,
  limit,
  cause,
});

export const rateLimited = (detail: string, retryAfterMs: number): Refusal => ({
  ok: false,
  code: "rate_limited",
  detail,
  retryAfterMs,
});

export const unavailable = (detail: string, cause?: RefusalCause): Refusal => ({
  ok: false,
  code: "unavailable",
  detail,
  retryAfterMs: 1000,
  cause,
});

export const DISK_FULL = unavailable(
  "The server's disk is full. Nothing that was saved before is lost.",
  "disk_full",
);

/** The input as its schema reads it, or a refusal that names the first bad field. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return refuse(invalid(issue?.path.join(".") || "body", issue?.message ?? "is not valid"));
}
