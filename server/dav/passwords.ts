// Basic, and RFC 2617's Digest, which is the one way that Windows sends a password over plain http.
import { hash, timingSafeEqual } from "node:crypto";
import { unescape } from "node:querystring";
import type { Request } from "express";
import { LRUCache } from "lru-cache";
import type { Signer } from "../accounts/signer.ts";
import { newId } from "../secrets.ts";
import { HOUR } from "../time.ts";
import { asUtf8 } from "./headers.ts";

const REALM = "Doorplate";
const NONCE_MS = HOUR;

const md5 = (...parts: (string | undefined)[]) =>
  hash("md5", Buffer.from(parts.join(":"), "latin1"));
const same = (a: string, b: string) =>
  timingSafeEqual(hash("sha256", a, "buffer"), hash("sha256", b, "buffer"));
const pathIn = (address: string) => unescape(asUtf8(address)).replace(/^.*?\/dav\/|\/$/g, "");

interface Shown {
  username: string;
  fits: (password: string) => boolean;
  /** Asked once the password is known to be right. The client then tries again by itself. */
  isStale: () => boolean;
}

export class Passwords {
  /** The answers that this node has had. Whoever overhears one must not use it again. */
  readonly #used = new LRUCache<string, true>({ max: 50_000 });

  constructor(private readonly signer: Signer) {}

  /** As two headers: joined in one, Windows never gets past them. */
  challenges(stale: boolean) {
    const stamp = `${Date.now()}.${newId().slice(0, 8)}`;
    const nonce = `${stamp}.${this.signer.mark(`nonce ${stamp}`)}`;
    return [
      `Digest realm="${REALM}", qop="auth", algorithm=MD5, nonce="${nonce}"${stale ? ", stale=true" : ""}`,
      `Basic realm="${REALM}", charset="UTF-8"`,
    ];
  }

  shownBy(request: Request): Shown | undefined {
    const header = request.get("authorization")?.slice(0, 16_384) ?? "";
    const [, scheme, rest = ""] = /^(Basic|Digest) +(.*)$/i.exec(header) ?? [];
    if (!scheme) return undefined;
    if (scheme.toLowerCase() === "digest") return this.#digest(request, rest);
    const [username = "", ...typed] = Buffer.from(rest, "base64").toString().split(":");
    return { username, fits: (password) => same(typed.join(":"), password), isStale: () => false };
  }

  #digest(request: Request, text: string): Shown {
    const fields = [...text.matchAll(/\b(\w{1,16})=(?:"([^"]*)"|([^\s,]*))/g)].map(
      ([, name = "", quoted, bare]) => [name.toLowerCase(), quoted ?? bare] as const,
    );
    const {
      username = "",
      nonce = "",
      uri = "",
      qop,
      nc,
      cnonce,
      response = "",
    } = Object.fromEntries(fields);
    const [issuedAt, salt, mark] = nonce.split(".");
    const counted = qop ? [nc, cnonce, qop] : [];
    // Some clients escape the backslash after a computer's name, and some do not.
    const names = [username, username.replaceAll("\\\\", "\\")];
    return {
      username,
      fits: (password) =>
        pathIn(uri) === pathIn(request.originalUrl) &&
        names.some((name) =>
          same(
            response,
            md5(md5(name, REALM, password), nonce, ...counted, md5(request.method, uri)),
          ),
        ),
      isStale: () => {
        const ours = mark === this.signer.mark(`nonce ${String(issuedAt)}.${String(salt)}`);
        const repeated = this.#used.has(response);
        this.#used.set(response, true);
        return !ours || repeated || !(Math.abs(Date.now() - Number(issuedAt)) < NONCE_MS);
      },
    };
  }
}
