import { wordingIn } from "../../client/protocol/event-wording.ts";
import { language } from "../language/language.ts";

/** The words that the page shares with the audit log's export. */
export const wording = wordingIn(language);
