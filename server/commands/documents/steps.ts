import { findPerson } from "../../accounts/people.ts";
import { loadDocuments } from "../../documents/access.ts";
import { moveStep, reopen, replacePerson, setSteps } from "../../documents/steps.ts";
import { invalid, refuse } from "../../refusal.ts";
import { asAdmin } from "../../access/roles.ts";
import { writeAs, type CommandTable } from "../call.ts";
import { change } from "./documents.ts";

/** Few enough that other writes are not kept waiting. */
const REPLACE_SLICE = 10;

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
    const slice = () =>
      writeAs(asAdmin, call, async (write, actor) => {
        const { db } = write;
        await findPerson(db, userId);
        const successor = await findPerson(db, successorId);
        if (successor.disabled || successorId === userId) {
          refuse(invalid("successorId", "must be another person, and not disabled"));
        }
        const theirs = await db.document.findMany({
          where: { OR: [{ ownerId: userId }, { handlers: { some: { personId: userId } } }] },
          select: { id: true },
          take: REPLACE_SLICE,
        });
        for (const document of (
          await loadDocuments(
            db,
            theirs.map((row) => row.id),
          )
        ).values()) {
          await replacePerson(write, call.core.locks, document, { userId, successor, actor });
        }
        return theirs.length;
      });
    let documents = 0;
    for (let done = REPLACE_SLICE; done === REPLACE_SLICE; documents += done) done = await slice();
    return { documents };
  },
};
