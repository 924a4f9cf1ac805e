// What programs can rely on, as the built package declares it. sdk-contract.ts reads this.
import type { Body, CommandName, Refusal, Result } from "doorplate/client";
import type { Pushes } from "../../dist/client/protocol/index.js";

export * as client from "doorplate/client";
export * as express from "doorplate/express";
export * as react from "doorplate/react";
export { statusOfRefusal } from "../../dist/client/protocol/refusals.js";

// The generic types, spelled out for each name.
export function call(bodies: { [Name in CommandName]?: Body<Name> }): {
  [Name in CommandName]: Result<Name>;
};
export const refusal: Refusal;
export const pushes: Pushes;
