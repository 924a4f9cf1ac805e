import { Anchor, Text } from "@mantine/core";
import { useResult } from "../../api/queries.ts";
import { t } from "./strings.ts";

/** Which of two people of one name holds the file, and where to ring them. A lock carries neither. */
export function HolderContact({ userId }: { userId: string }) {
  const { data } = useResult("people.get", { userId }, { staleTime: 60_000 });
  const { department, phone } = data ?? {};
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
