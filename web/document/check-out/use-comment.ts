import { useState } from "react";
import { useSession } from "../../api/session.ts";

const unsent = new Map<string, string>();

/** A check-in's comment. It outlasts its form, which can go with the check-out while it is typed. */
export function useComment(documentId: string) {
  const key = `${useSession().person.userId} ${documentId}`;
  const [comment, setComment] = useState(() => unsent.get(key) ?? "");
  function change(text: string) {
    if (text) unsent.set(key, text);
    else unsent.delete(key);
    setComment(text);
  }
  return [comment, change] as const;
}
