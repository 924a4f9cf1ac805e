import { notifications } from "@mantine/notifications";
import { t } from "../parts/strings.ts";
import { describeError } from "./refusals.ts";

const closeButtonProps = { "aria-label": t("close") };

export function notifyDone(message: string) {
  notifications.show({ message, role: "status", closeButtonProps });
}

export function notifyFailure(error: unknown) {
  const message = describeError(error);
  notifications.show({ message, color: "red", autoClose: 10_000, closeButtonProps });
}
