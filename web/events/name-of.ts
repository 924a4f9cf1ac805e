import { wording } from "./wording.ts";

/** Someone in an event. */
export const { nameOf } = wording;
