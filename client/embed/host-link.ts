import { Connection } from "../connection.ts";
import { Listeners } from "../listeners.ts";
import { readTicket, type TicketFacts } from "../ticket.ts";
import { Shared } from "./shared.ts";

// Known only while the script first runs.
const serverUrl = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

/** The socket behind every element that has the same `ticket-url`. */
export class HostLink {
  readonly connection: Connection;
  /** From the latest ticket. */
  person: TicketFacts | undefined;
  /** The host's route is at fault, rather than Doorplate. */
  ticketFailed = false;
  /** Told after each try for a ticket. */
  readonly onTicket = new Listeners();

  constructor(ticketUrl: string) {
    this.connection = new Connection({ url: serverUrl, ticket: () => this.#fetch(ticketUrl) });
    // The banner speaks to the person. The cause, such as an origin left out, is for the developer.
    this.connection.onStatus((status) => {
      if (status === "refused")
        console.error("Doorplate refused the ticket:", this.connection.refusal);
    });
  }

  close(): void {
    this.connection.close();
  }

  async #fetch(ticketUrl: string): Promise<string> {
    try {
      const response = await fetch(ticketUrl, { cache: "no-store" });
      if (!response.ok) throw new Error(`it answered ${response.status}`);
      const { ticket } = (await response.json()) as { ticket: string };
      this.person = readTicket(ticket);
      this.ticketFailed = false;
      return ticket;
    } catch (error) {
      if (!this.ticketFailed) console.error(`Doorplate got no ticket from ${ticketUrl}:`, error);
      this.ticketFailed = true;
      throw error;
    } finally {
      this.onTicket.tell();
    }
  }
}

const links = new Shared<HostLink>();

export const joinLink = (ticketUrl: string) => links.join(ticketUrl, () => new HostLink(ticketUrl));
