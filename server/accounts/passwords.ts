import { randomBytes, randomInt, scrypt, timingSafeEqual } from "node:crypto";

// 32 MiB a hash. The cost is stored with each one, so it can be raised later.
const COST = { N: 2 ** 15, r: 8, p: 1 };
// A first password is 72 random bits, which nobody can guess at any speed. At the full cost, an
// import of thousands would take minutes.
const FIRST_COST = { ...COST, N: 2 ** 4 };
/** Without i, l and o, which are misread on paper. */
const LETTERS = "abcdefghjkmnpqrstuvwxyz";

function derive(password: string, salt: Buffer, cost: typeof COST) {
  // An input method can type the same password in two Unicode forms.
  const text = password.normalize("NFKC");
  return new Promise<Buffer>((resolve, reject) => {
    scrypt(text, salt, 32, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) => {
      if (error) reject(error);
      else resolve(key);
    });
  });
}

export async function hashPassword(password: string, cost = COST) {
  const salt = randomBytes(16);
  const key = await derive(password, salt, cost);
  return ["scrypt", cost.N, cost.r, cost.p, salt.toString("base64"), key.toString("base64")].join(
    "$",
  );
}

export async function newFirstPassword() {
  const group = () => Array.from({ length: 4 }, () => LETTERS[randomInt(LETTERS.length)]).join("");
  const password = Array.from({ length: 4 }, group).join("-");
  return { password, hash: await hashPassword(password, FIRST_COST) };
}

/** Whether an import made this password, rather than somebody choosing it. */
export const isGenerated = (stored: string | null | undefined) =>
  stored?.split("$")[1] === String(FIRST_COST.N);

export async function isPassword(password: string, stored: string | null | undefined) {
  if (!stored) {
    // As slow as a wrong password, so that timing does not tell which names exist.
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = stored.split("$");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  // Nor may timing tell who has not signed in yet.
  if (cost.N < COST.N) await hashPassword(password);
  const derived = await derive(password, Buffer.from(salt, "base64"), cost);
  return timingSafeEqual(derived, Buffer.from(key, "base64"));
}
