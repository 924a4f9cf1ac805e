import { hash, randomBytes, randomUUID } from "node:crypto";

export const newSecret = () => randomBytes(32).toString("base64url");

/** 122 random bits from Node's pooled generator, which is several times quicker than newSecret. */
export const newId = (): string => randomUUID();

/** What is stored in place of a secret. These are random and long, so no slow hash is needed. */
export const digest = (secret: string) => hash("sha256", secret, "base64url");
