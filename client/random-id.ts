const ID_BYTES = 16;
/** Filled for many ids at once, since each call for random bytes costs microseconds. */
const pool = new Uint8Array(64 * ID_BYTES);
let used = pool.length;

const hex = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** `crypto.randomUUID` is missing on plain http. */
export function randomId() {
  if (used === pool.length) {
    crypto.getRandomValues(pool);
    used = 0;
  }
  const bytes = pool.subarray(used, (used += ID_BYTES));
  return bytes.reduce((id, byte) => id + String(hex[byte]), "");
}
