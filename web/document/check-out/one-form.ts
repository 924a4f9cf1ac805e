// A form takes files dropped anywhere in the window, so two at once would each check the file in.
import { useEffect, useSyncExternalStore } from "react";
import { Listeners } from "../../../client/listeners.ts";

const listeners = new Listeners();
const subscribe = (listener: () => void) => listeners.add(listener);
let dialogs = 0;

function count(change: number) {
  dialogs += change;
  listeners.tell();
}

/** For the dialog, to which the page's own form gives way. */
export function useAsOnlyForm() {
  useEffect(() => {
    count(1);
    return () => count(-1);
  }, []);
}

export const useIsDialogOpen = () => useSyncExternalStore(subscribe, () => dialogs > 0);
