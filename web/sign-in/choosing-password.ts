import { useMutation } from "@tanstack/react-query";
import { isRefusal } from "../../client/errors.ts";
import { OutcomeUnknown } from "../api/refusals.ts";
import { signIn } from "../api/session.ts";

const REPEATS = 5;
const PAUSE_MS = 1000;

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
        throw isRefusal(second, "unavailable") ? second : error;
      });
    }
  }
  return useMutation({
    mutationFn: () =>
      attempt().catch((error: unknown) => {
        throw isRefusal(error, "unavailable") && !error.refusal.cause
          ? new OutcomeUnknown()
          : error;
      }),
    retry: (repeats, error) => error instanceof OutcomeUnknown && repeats < REPEATS,
    retryDelay: PAUSE_MS,
  });
}
