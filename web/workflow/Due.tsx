import { Badge } from "@mantine/core";
import { formatDayAndTime, formatExactTime } from "../language/format.ts";
import { useNow } from "../parts/Time.tsx";
import { t } from "./strings.ts";

export function Due({ at }: { at: string }) {
  const late = useNow() >= Date.parse(at);
  return (
    <Badge size="lg" fz="xs" px={8} color={late ? "red" : "gray"} title={formatExactTime(at)}>
      {t(late ? "overdue" : "due", { time: formatDayAndTime(at) })}
    </Badge>
  );
}
