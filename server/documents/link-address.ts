import { randomBytes } from "node:crypto";
import { extname } from "node:path/posix";

/** Excel takes 216 characters, and Word 256. The rest is for the page's `ms-excel:ofe|u|`. */
const MAX_URL_LENGTH = 216 - "ms-powerpoint:ofe|u|".length;

/** Windows or Excel forbids these in a name, or programs decode them twice. */
const TROUBLESOME = /[<>:"|?*[\]#%&+;]/g;

const characters = new Intl.Segmenter();

/** A new link's address. The name is cut to fit: each Chinese character takes nine. */
export function newAddress(siteUrl: string, documentName: string) {
  const secret = randomBytes(16).toString("base64url");
  const folder = `${siteUrl}dav/${secret}/`;
  const whole = documentName.normalize().replace(TROUBLESOME, "_");
  const extension = /^\.\w{1,8}$/.test(extname(whole)) ? extname(whole) : "";

  let stem = "";
  for (const { segment } of characters.segment(whole.slice(0, whole.length - extension.length))) {
    if ((folder + encodeURIComponent(stem + segment + extension)).length > MAX_URL_LENGTH) break;
    stem += segment;
  }
  // A name of dots alone would be a step in the path.
  const name = (stem.replace(/[. ]+$/, "") || "_") + extension;
  return { secret, name, url: folder + encodeURIComponent(name) };
}
