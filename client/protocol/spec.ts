import type { z } from "zod";

export interface CommandSpec {
  summary: string;
  body: z.ZodObject;
  result: z.ZodObject;
  /** By default `a.b` is `POST /api/v1/a/b`. Null means Socket.IO only. */
  route?: { method: "get" | "post" | "patch" | "delete"; path: string } | null;
}

export type CommandSpecs = Record<string, CommandSpec>;
