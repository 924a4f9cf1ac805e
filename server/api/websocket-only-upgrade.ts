import { IncomingMessage } from "node:http";

/**
 * Java's HttpClient and `curl --http2` offer `Upgrade: h2c` on plain http. Node gives every such
 * request to the upgrade listeners, where Socket.IO would hang up on it. This declines the offer.
 */
export class WebSocketOnlyUpgrade extends IncomingMessage {
  declare private offered: boolean;

  get upgrade() {
    return this.offered && this.headers.upgrade?.toLowerCase() === "websocket";
  }

  set upgrade(offered: boolean) {
    this.offered = offered;
  }
}
