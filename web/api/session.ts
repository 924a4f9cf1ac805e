import { queryOptions } from "@tanstack/react-query";
import { createContext, use } from "react";
import { isRefusal } from "../../client/errors.ts";
import type { Session } from "../../client/protocol/index.ts";
import { call, connection } from "./connection.ts";
import { send } from "./http.ts";
import { queryClient } from "./queries.ts";
import { apiUrl } from "./urls.ts";

/** Null when nobody is signed in. */
export const sessionQuery = queryOptions({
  queryKey: ["result", "session.get"],
  queryFn: () =>
    call("session.get", {}).catch((error: unknown) => {
      if (isRefusal(error, "unauthenticated")) return null;
      throw error;
    }),
});

let wasOffline = false;
connection.onStatus((status) => {
  if (status === "refused") queryClient.setQueryData(sessionQuery.queryKey, (was) => was && null);
  if (status === "online" && wasOffline) void queryClient.invalidateQueries();
  wasOffline = status === "offline";
});

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error("useSession needs <SignedIn> above it.");
  return session;
}

async function enter(path: string, body: Record<string, string>) {
  const session = await send<Session>("POST", apiUrl(path), body);
  await queryClient.cancelQueries();
  // Whoever was signed in before must leave nothing on screen.
  queryClient.removeQueries({ type: "inactive" });
  connection.reconnect();
  queryClient.setQueryData(sessionQuery.queryKey, session);
}

export const signIn = (body: Record<"username" | "password", string>) => enter("/sign-in", body);

export const setUp = (body: Record<"secret" | "username" | "name" | "password", string>) =>
  enter("/setup", body);

export async function signOut() {
  await send("POST", apiUrl("/sign-out"), {});
  location.assign(document.baseURI);
}
