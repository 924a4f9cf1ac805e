import { notifications } from "@mantine/notifications";
import { t } from "../parts/strings.ts";
import { describeError } from "./refusals.ts";

const closeButtonProps = { "aria-label": t("close") };

export function notifyDone(message: string) {
  notifications.show({ message, role: "status", closeButtonProps });
}

/** The title says what failed, and the error why. */
export function notifyFailureOf(title: string | undefined, error: unknown) {
  const message = describeError(error);
  notifications.show({ title, message, color: "red", autoClose: 10_000, closeButtonProps });
}

export const notifyFailure = (error: unknown) => notifyFailureOf(undefined, error);
