import { hash } from "node:crypto";

export const sha256Of = (bytes) => hash("sha256", bytes);

/** Sends a recorded request. Gives the status, and the JSON or else the digest of the bytes. */
export async function answerTo(siteUrl, { path, body, ...init }) {
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  const response = await fetch(siteUrl + path, { ...init, body: text });
  const { status, headers } = response;
  return /json/.test(headers.get("content-type"))
    ? { status, json: await response.json() }
    : { status, sha256: sha256Of(Buffer.from(await response.arrayBuffer())) };
}
