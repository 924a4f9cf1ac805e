import { notifications } from "@mantine/notifications";
import { t } from "../parts/strings.ts";
import { describeError, DOUBT, OutcomeUnknown } from "./refusals.ts";

const closeButtonProps = { "aria-label": t("close") };

export function notifyDone(message: string) {
  notifications.show({ message, role: "status", closeButtonProps });
}

export function notifyRefused(message: string, title?: string) {
  notifications.show({ title, message, color: "red", autoClose: 10_000, closeButtonProps });
}

/** For what a held key can cause many times over. */
export function notifyRefusedOnce(message: string) {
  notifications.show({ id: message, message, color: "red", closeButtonProps });
}

/** The title says what failed, and the error why. */
export function notifyFailureOf(title: string | undefined, error: unknown) {
  // "Not saved" is more than the page knows.
  notifyRefused(describeError(error), error instanceof OutcomeUnknown ? undefined : title);
}

export const notifyFailure = (error: unknown) => notifyFailureOf(undefined, error);

/** Says, for as long as any write is unanswered, that it is. */
export function showDoubt(count: number) {
  const id = "doubt";
  const look = { loading: true, autoClose: false, withCloseButton: false } as const;
  if (count > 0) notifications.show({ id, message: DOUBT, role: "status", ...look });
  else notifications.hide(id);
}
