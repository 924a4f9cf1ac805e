import { useIntersection } from "@mantine/hooks";
import type { ReactNode } from "react";

/**
 * Keeps the banner on screen in a long file. Where it would cover the text, a short form of it
 * takes over once it has scrolled away. Its own room is kept, or the page would jump.
 */
export function InSight({ always, children }: { always: boolean; children: ReactNode }) {
  const { ref, entry } = useIntersection({ rootMargin: "-110px 0px 100000px" });
  const away = always && entry?.isIntersecting === false;
  return (
    <div
      ref={ref}
      className="banner-room"
      data-sticky={always || undefined}
      data-away={away || undefined}
      style={{ height: away ? entry.boundingClientRect.height : undefined }}
    >
      {children}
    </div>
  );
}
