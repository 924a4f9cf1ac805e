import type { Event } from "./state.ts";

const PREFIX = "doorplate:";

/** An admin's id in an app's space. The host may well have its own "admin", who is someone else. */
export const guestId = (userId: string) => PREFIX + userId;

export const withoutGuestMark = (userId: string) =>
  userId.startsWith(PREFIX) ? userId.slice(PREFIX.length) : userId;

/** The app whose own user an event's `userId` is. Absent for a person with an account here. */
export const appOfUser = ({ app, userId }: Event) => (userId.startsWith(PREFIX) ? undefined : app);
