import { Connection } from "../../client/connection/connection.ts";

/** The page's one socket. It is refused until there is a cookie, and restarted at sign-in. */
export const connection = new Connection({ url: document.baseURI });

/** Gives a command's result or throws a DoorplateError. Components use queries.ts instead. */
export const call = connection.call.bind(connection);

addEventListener("online", () => connection.wake());
