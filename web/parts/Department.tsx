import { useResult } from "../api/queries.ts";

/** A person's department and phone, which locks and events do not carry. */
export const useContact = (userId: string) =>
  useResult("people.get", { userId }, { staleTime: 60_000 }).data;

/** Follows a name, to tell two people of that name apart. */
export function Department({ userId }: { userId: string }) {
  const department = useContact(userId)?.department;
  return department ? ` · ${department}` : null;
}
