import { Connection } from "../connection/connection.ts";
import { Listeners } from "../listeners.ts";
import { readTicket, type TicketFacts } from "../connection/ticket.ts";
import { Shared } from "./shared.ts";

// Known only while the script first runs.
const serverUrl = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

/**
 * - `unreachable`: Doorplate does not answer.
 * - `signedOut`: the host does not know this person, or does not let them in.
 * - `noTicket`: the host's route is broken, or Doorplate turns its tickets down.
 */
export type Outage = "unreachable" | "signedOut" | "noTicket";

/** The share of a ticket's life in which it is worth showing again. */
const USABLE_SHARE = 0.9;

function outageOf(response: Response | undefined): Outage {
  // What `ticketHandler` answers while it cannot reach Doorplate.
  if (response?.status === 503) return "unreachable";
  // A success with no ticket in it is a sign-in page.
  return response && (response.ok || [401, 403].includes(response.status))
    ? "signedOut"
    : "noTicket";
}

/** The socket behind every element that has the same `ticket-url`. */
export class HostLink {
  readonly connection: Connection;
  /** From the latest ticket. */
  person: TicketFacts | undefined;
  /** Told after each try for a ticket. */
  readonly onTicket = new Listeners();
  #latest: { ticket: string; usableUntil: number } | undefined;
  /** Why the latest try left nothing to show to Doorplate. */
  #withoutTicket: Outage | undefined;
  #complained = false;

  constructor(ticketUrl: string) {
    this.connection = new Connection({ url: serverUrl, ticket: () => this.#fetch(ticketUrl) });
    // The banner speaks to the person. The cause, such as an origin left out, is for the developer.
    this.connection.onStatus((status) => {
      if (status === "refused")
        console.error("Doorplate refused the ticket:", this.connection.refusal);
    });
  }

  /** Why there is no connection, once an attempt has failed. */
  get outage(): Outage | undefined {
    const { status } = this.connection;
    if (status === "online" || status === "connecting") return undefined;
    return this.#withoutTicket ?? (status === "refused" ? "noTicket" : "unreachable");
  }

  close(): void {
    this.connection.close();
  }

  async #fetch(ticketUrl: string): Promise<string> {
    let response;
    try {
      response = await fetch(ticketUrl, { cache: "no-store" });
      if (!response.ok) throw new Error(`it answered ${response.status}`);
      const { ticket } = (await response.json()) as { ticket: string };
      this.person = readTicket(ticket);
      this.#latest = { ticket, usableUntil: Date.now() + this.person.ttlMs * USABLE_SHARE };
      this.#withoutTicket = undefined;
      this.#complained = false;
      return ticket;
    } catch (error) {
      if (!this.#complained) console.error(`Doorplate got no ticket from ${ticketUrl}:`, error);
      this.#complained = true;
      const outage = outageOf(response);
      // The route fails alike when Doorplate is down and when the app's key was revoked, which ends
      // its locks. Shown the last ticket, Doorplate itself tells which.
      const usable = outage !== "signedOut" && Date.now() < (this.#latest?.usableUntil ?? 0);
      if (!usable) this.#latest = undefined;
      this.#withoutTicket = usable ? undefined : outage;
      if (this.#latest) return this.#latest.ticket;
      throw error;
    } finally {
      this.onTicket.tell();
    }
  }
}

const links = new Shared<HostLink>();

export const joinLink = (ticketUrl: string) => links.join(ticketUrl, () => new HostLink(ticketUrl));
