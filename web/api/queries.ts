import { QueryClient, useMutation, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useLocation } from "react-router";
import type { Body, CommandName, Result } from "../../client/protocol/index.ts";
import { call } from "./connection.ts";
import { notifyFailure } from "./notify.ts";
import { write } from "./writes.ts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The browser's idea of "online" means the internet, which an intranet may never have.
    // Whatever failed is fetched again when the socket reconnects.
    queries: { networkMode: "always", retry: false },
    mutations: { networkMode: "always" },
  },
});

/** Fetches the named commands' results again, or every command's. */
export async function refresh(...names: CommandName[]) {
  const keys = names.length ? names.map((name) => ["result", name]) : [["result"]];
  await Promise.all(
    keys.map(async (queryKey) => {
      // A first fetch is awaited rather than restarted, and its answer may be from before the news.
      const loading = queryClient
        .getQueryCache()
        .findAll({ queryKey, fetchStatus: "fetching" })
        .filter((query) => query.state.data === undefined);
      await queryClient.invalidateQueries({ queryKey });
      await queryClient.invalidateQueries({ predicate: (query) => loading.includes(query) });
    }),
  );
}

type Options<Name extends CommandName> = Omit<
  UseQueryOptions<Result<Name>>,
  "queryKey" | "queryFn"
>;

/** The result of a command that only reads. */
export function useResult<Name extends CommandName>(
  name: Name,
  body: Body<Name>,
  options?: Options<Name>,
) {
  return useQuery({
    queryKey: ["result", name, body],
    queryFn: () => call(name, body),
    ...options,
  });
}

type PagedName = {
  [Name in CommandName]: Result<Name> extends { cursor: string | null } ? Name : never;
}[CommandName];

export interface Paging {
  number: number;
  previous?: () => void;
  next?: () => void;
}

/** A page's rows are its result's one list. */
const isEmpty = (page: object) => Object.values(page).find(Array.isArray)?.length === 0;

/** The page at which each list was left, for Back. */
const trails = new Map<string, string[]>();

/** The way through a list's pages. A new search or filter goes back to the first. */
export function useTrail(body: object) {
  const list = JSON.stringify([useLocation().key, body]);
  const recall = () => ({ list, cursors: trails.get(list) ?? [] });
  const [trail, setTrail] = useState(recall);
  if (trail.list !== list) setTrail(recall());
  const { cursors } = trail;
  const goTo = (to: string[]) => () => {
    trails.set(list, to);
    setTrail({ list, cursors: to });
  };
  return {
    cursor: cursors.at(-1),
    /** Given what the page turned out to be. One that has emptied gives way to the one before. */
    pagingOf: (page: { following: string | null | undefined; empty: boolean }): Paging => {
      const previous = cursors.length ? goTo(cursors.slice(0, -1)) : undefined;
      if (page.empty) previous?.();
      const next = page.following ? goTo([...cursors, page.following]) : undefined;
      return { number: cursors.length + 1, previous, next };
    },
  };
}

/** One page of a list at a time. */
export function usePage<Name extends PagedName>(
  name: Name,
  body: Body<Name>,
  options?: Options<Name>,
) {
  const { cursor, pagingOf } = useTrail(body);
  const query = useResult(
    name,
    { ...body, cursor },
    {
      // An empty page left on screen would call the next one empty too.
      placeholderData: (previous) => (previous && isEmpty(previous) ? undefined : previous),
      ...options,
    },
  );
  const paging = pagingOf({
    following: query.isPlaceholderData ? null : query.data?.cursor,
    empty: query.data !== undefined && isEmpty(query.data) && !query.isFetching,
  });
  return { query, paging };
}

interface Reactions<Name extends CommandName> {
  onSuccess?: (result: Result<Name>, body: Body<Name>) => void;
  /** The caller shows `error` itself, as a form does. Otherwise it is shown as a notification. */
  showsError?: boolean;
}

/** A command that changes something. Done or refused, what is on screen is then fetched again. */
export function useCommand<Name extends CommandName>(name: Name, reactions: Reactions<Name> = {}) {
  const onScreen = useRef(false);
  useEffect(() => {
    onScreen.current = true;
    return () => void (onScreen.current = false);
  }, []);
  return useMutation({
    mutationFn: (body: Body<Name>) => write(name, body),
    onSuccess: reactions.onSuccess,
    onError(error) {
      // A form that was closed while it waited has nowhere to show it.
      if (!reactions.showsError || !onScreen.current) notifyFailure(error);
    },
    onSettled: () => void refresh(),
  });
}
