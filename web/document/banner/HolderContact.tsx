import { Anchor, Text } from "@mantine/core";
import { useContact } from "../../parts/Department.tsx";
import { t } from "./strings.ts";

/** Which of two people of one name holds the file, and where to ring them. */
export function HolderContact({ userId }: { userId: string }) {
  const { department, phone } = useContact(userId) ?? {};
  if (!department && !phone) return null;
  // A note or a second number in the field would make a link dial a stranger.
  const dial = phone && /^\+?[\d ()-]+$/.test(phone) && phone.replace(/[^+\d]/g, "");
  return (
    <Text size="sm">
      {department}
      {department && phone && " · "}
      {phone && `${t("phone")} `}
      {dial ? (
        <Anchor href={`tel:${dial}`} inherit c="inherit" underline="always">
          {phone}
        </Anchor>
      ) : (
        phone
      )}
    </Text>
  );
}
