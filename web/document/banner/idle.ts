import { useEffect, useEffectEvent, useState } from "react";

const SIGNS_OF_LIFE = ["keydown", "pointerdown", "wheel", "input", "compositionupdate"];
const LONGEST_WARNING_MS = 5 * 60_000;
/** A hidden tab's timers still run once a minute, so a longer gap means that the computer slept. */
const SLEPT_MS = 3 * 60_000;

/** While `watching`, calls `onIdle` after `idleMs` unused. Shortly before, gives when that will be. */
export function useIdleWarning(watching: boolean, idleMs: number, onIdle: () => void) {
  const [deadline, setDeadline] = useState<number>();
  const idle = useEffectEvent(onIdle);

  useEffect(() => {
    if (!watching) return;
    let usedAt = Date.now();
    let lookedAt = usedAt;
    const timer = setInterval(() => {
      const now = Date.now();
      // Whoever wakes a computer has had no warning, and expects to carry on.
      if (now - lookedAt > SLEPT_MS) usedAt = now;
      lookedAt = now;
      const leftMs = usedAt + idleMs - now;
      setDeadline(leftMs <= Math.min(LONGEST_WARNING_MS, idleMs / 2) ? usedAt + idleMs : undefined);
      if (leftMs <= 0) idle();
    }, 1000);
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    for (const name of SIGNS_OF_LIFE) addEventListener(name, () => (usedAt = Date.now()), options);
    return () => {
      clearInterval(timer);
      listening.abort();
      setDeadline(undefined);
    };
  }, [watching, idleMs]);

  return deadline;
}
