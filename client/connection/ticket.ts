import type { TicketRole } from "../protocol/index.ts";

export interface TicketFacts {
  userId: string;
  role: TicketRole;
  ttlMs: number;
}

/** What a page needs to know of its own ticket. Only the server checks the signature. */
export function readTicket(ticket: string): TicketFacts {
  const base64 = (ticket.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(bytes)) as TicketFacts;
}
