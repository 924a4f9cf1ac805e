/** What a page needs to know of its own ticket. Only the server checks the signature. */
export function readTicket(ticket: string): { userId: string; lifeMs: number } {
  const base64 = (ticket.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const claims = JSON.parse(new TextDecoder().decode(bytes)) as {
    sub: string;
    iat: number;
    exp: number;
  };
  return { userId: claims.sub, lifeMs: (claims.exp - claims.iat) * 1000 };
}
