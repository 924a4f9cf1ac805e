import { wording } from "./wording.ts";

/** What a person wrote stays as it is. */
export const { translateReason } = wording;
