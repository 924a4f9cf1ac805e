import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { repeatWhileInDoubt } from "../../client/connection/until-answered.ts";
import { isRefusal, isTemporary } from "../../client/errors.ts";
import { signIn } from "../api/session.ts";

/**
 * A way in that works once, and sets a password: the start-up link, or a first password. If its reply
 * is lost, so is the cookie, and a repeat is refused as `spent`. The chosen password then opens.
 */
export function useChoosingPassword(
  enter: () => Promise<void>,
  spent: "setup_over" | "wrong_password",
  chosen: { username: string; password: string },
) {
  async function attempt() {
    try {
      await enter();
    } catch (error) {
      if (!isRefusal(error) || error.refusal.cause !== spent) throw error;
      await signIn(chosen).catch((second: unknown) => {
        throw isTemporary(second) ? second : error;
      });
    }
  }
  // Someone who has cancelled and walked away must not be signed in later.
  const shown = useRef<AbortSignal>(undefined);
  useEffect(() => {
    const form = new AbortController();
    shown.current = form.signal;
    return () => form.abort();
  }, []);
  return useMutation({ mutationFn: () => repeatWhileInDoubt(attempt, { signal: shown.current }) });
}
