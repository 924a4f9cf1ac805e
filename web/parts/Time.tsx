import { useEffect, useState } from "react";
import { formatDayAndTime, formatExactTime, formatRelative } from "../language/format.ts";

/** The present, renewed often enough for "2 minutes ago" to stay true. */
export function useNow(everyMs = 5000): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={formatExactTime(at)} style={{ whiteSpace: "nowrap" }}>
      {formatDayAndTime(at)}
    </time>
  );
}

/** For a moment in the past, which a slow clock on this computer must not put in the future. */
export function TimeAgo({ at }: { at: string }) {
  const now = Math.max(useNow(), Date.parse(at));
  return (
    <time dateTime={at} title={formatExactTime(at)} style={{ whiteSpace: "nowrap" }}>
      {formatRelative(at, now)}
    </time>
  );
}
