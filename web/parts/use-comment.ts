import { useState } from "react";
import { useSession } from "../api/session.ts";

const unsent = new Map<string, string>();

/** A comment that outlasts its form, which may be closed to read the file, or go with a lock. */
export function useComment(subject: string) {
  const key = `${useSession().person.userId} ${subject}`;
  const [comment, setComment] = useState(() => unsent.get(key) ?? "");
  function change(text: string) {
    if (text) unsent.set(key, text);
    else unsent.delete(key);
    setComment(text);
  }
  return [comment, change] as const;
}
