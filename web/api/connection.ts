import { Connection } from "../../client/connection/connection.ts";
import { Listeners } from "../../client/listeners.ts";

/** The page's one socket. It is refused until there is a cookie, and restarted at sign-in. */
export const connection = new Connection({ url: document.baseURI });

/** Gives a command's result or throws a DoorplateError. Components use queries.ts instead. */
export const call = connection.call.bind(connection);

addEventListener("online", () => connection.wake());

/** Told when the connection is back after an outage. */
export const returns = new Listeners();
let wasOffline = false;
connection.onStatus((status) => {
  const back = wasOffline && status === "online";
  wasOffline = status === "offline";
  if (back) returns.tell();
});
