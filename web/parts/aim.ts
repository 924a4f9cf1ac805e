import { useEffect, useState } from "react";

/** Longer than a double click, and than the pause before a click. */
const SETTLE_MS = 1000;

/** What a person is about to do in a table. A row is known by its `data-row`. */
export interface Aim {
  /** The pointer or the keyboard is at work among the rows. */
  moving: boolean;
  hovered?: string;
  /** Only by keyboard: a click leaves the focus behind on a row that nobody is looking at. */
  focused?: string;
  clicked?: string;
}

const rowOf = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-row]")?.dataset.row : undefined;

export function useAim(): Aim {
  const [aim, setAim] = useState<Aim>({ moving: false });
  useEffect(() => {
    const set = <Name extends keyof Aim>(name: Name, value: Aim[Name]) =>
      setAim((was) => (was[name] === value ? was : { ...was, [name]: value }));
    const listening = new AbortController();
    // On the document, since React would count a row's menus and dialogs as part of the row.
    const on = (name: string, hear: (row: string | undefined) => void) =>
      document.addEventListener(name, (event) => hear(rowOf(event.target)), {
        capture: true,
        signal: listening.signal,
      });

    let timer: ReturnType<typeof setTimeout> | undefined;
    for (const name of ["pointermove", "pointerdown", "keydown"]) {
      on(name, (row) => {
        if (row === undefined) return;
        set("moving", true);
        clearTimeout(timer);
        timer = setTimeout(() => set("moving", false), SETTLE_MS);
      });
    }
    // Not "pointerover": a row that comes to lie under a resting pointer is not aimed at.
    on("pointermove", (row) => set("hovered", row));
    on("pointerout", () => set("hovered", undefined));
    on("focusin", (row) =>
      set("focused", document.querySelector(":focus-visible") ? row : undefined),
    );
    on("focusout", () => set("focused", undefined));
    on("click", (row) => row !== undefined && set("clicked", row));
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, []);
  return aim;
}
