import { wordingIn } from "../../client/protocol/event-wording.ts";
import type { Change } from "../../client/protocol/index.ts";
import { invalid, refuse } from "../refusal.ts";

/** Takes the difference between what the caller has seen and what is so. */
export function refuseIfChanged(changes: Change[]) {
  if (changes.length === 0) return;
  const what = changes.map((change) => wordingIn("en").whatChanged(change)).join("; ");
  refuse(invalid("seen", `has changed in the meantime. ${what}`, "changed"));
}
