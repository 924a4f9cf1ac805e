import { notifications } from "@mantine/notifications";
import { t } from "../parts/strings.ts";
import { describeError, DOUBT, OutcomeUnknown } from "./refusals.ts";

const closeButtonProps = { "aria-label": t("close") };

export function notifyDone(message: string) {
  notifications.show({ message, role: "status", closeButtonProps });
}

/** The title says what failed, and the error why. */
export function notifyFailureOf(title: string | undefined, error: unknown) {
  const message = describeError(error);
  // "Not saved" is more than the page knows.
  if (error instanceof OutcomeUnknown) title = undefined;
  notifications.show({ title, message, color: "red", autoClose: 10_000, closeButtonProps });
}

export const notifyFailure = (error: unknown) => notifyFailureOf(undefined, error);

let doubts = 0;

/** Says that a write is unanswered, until every one of the functions that it gives is called. */
export function showDoubt(): () => void {
  const id = "doubt";
  const look = { loading: true, autoClose: false, withCloseButton: false } as const;
  if (doubts++ === 0) notifications.show({ id, message: DOUBT, role: "status", ...look });
  return () => {
    if (--doubts === 0) notifications.hide(id);
  };
}
