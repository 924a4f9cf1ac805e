import { asAdmin } from "../../access/roles.ts";
import { findPerson } from "../../accounts/people.ts";
import { moveStep, reopen, setSteps } from "../../documents/steps.ts";
import { HAND_OVER_SLICE, handOverFolder, handOverSome } from "../../folders/hand-over.ts";
import { invalid, refuse } from "../../refusal.ts";
import { writeAs, type CommandTable } from "../call.ts";
import { change } from "./documents.ts";

export const stepCommands: CommandTable<
  `steps.${"set" | "submit" | "return" | "reopen"}` | "people.replace"
> = {
  "steps.set": (call, input) => change(call, input.id, (...context) => setSteps(...context, input)),

  "steps.submit": (call, input) =>
    change(call, input.id, (...context) => moveStep(...context, "submitted", input)),

  "steps.return": (call, input) =>
    change(call, input.id, (...context) => moveStep(...context, "returned", input)),

  "steps.reopen": (call, input) =>
    change(call, input.id, (...context) => reopen(...context, input)),

  async "people.replace"(call, { userId, successorId }) {
    const slice = <T>(step: (...context: Parameters<typeof handOverSome>) => Promise<T>) =>
      writeAs(asAdmin, call, async (write, actor) => {
        const { db } = write;
        await findPerson(db, userId);
        const successor = await findPerson(db, successorId);
        if (successor.disabled || successorId === userId) {
          refuse(invalid("successorId", "must be another person, and not disabled"));
        }
        return step(write, call.core.locks, { userId, successor, actor });
      });
    let documents = 0;
    for (let done = HAND_OVER_SLICE; done === HAND_OVER_SLICE; documents += done)
      done = await slice(handOverSome);
    while (await slice(handOverFolder));
    return { documents };
  },
};
