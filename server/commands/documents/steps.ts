import { inOrder } from "../../../client/protocol/changes.ts";
import { principalKey } from "../../../client/protocol/group-names.ts";
import type { CommandName } from "../../../client/protocol/index.ts";
import { asAdmin, asPerson } from "../../access/roles.ts";
import { findPerson, requireEnabled, requirePeople } from "../../accounts/people.ts";
import { readable } from "../../documents/permission.ts";
import { act } from "../../documents/runs/acting.ts";
import { handOverRoutes } from "../../documents/runs/routes.ts";
import { previewSteps, setSteps } from "../../documents/runs/setting.ts";
import { readRecord } from "../../documents/runs/sign-offs.ts";
import { handOverFolder, handOverSome } from "../../folders/hand-over.ts";
import type { Write } from "../../journal/write.ts";
import { invalid, refuse } from "../../refusal.ts";
import * as moves from "../../workflow/moves.ts";
import * as tasks from "../../workflow/tasks.ts";
import { readAs, writeAs, type Call, type CommandTable } from "../call.ts";
import { change } from "./documents.ts";

type Terms =
  Parameters<typeof act> extends [unknown, unknown, unknown, ...infer Rest] ? Rest : never;

/** `check` comes last, so that only those who may make the move learn what it finds. */
const acting = (call: Call, terms: Terms, check?: (write: Write) => Promise<void>) =>
  change(call, terms[0].id, async (write, locks, who) => {
    await act(write, locks, who, ...terms);
    await check?.(write);
  });

export const stepCommands: CommandTable<
  Extract<CommandName, `steps.${string}`> | "people.replace"
> = {
  "steps.set": (call, input) => change(call, input.id, (...context) => setSteps(...context, input)),

  "steps.preview": (call, input) =>
    readAs(asPerson, call, (view, who) => previewSteps(view, call.core.locks, who, input)),

  "steps.submit": (call, input) => acting(call, [input, moves.submit(input.for), "done"]),

  "steps.return": (call, input) =>
    acting(call, [input, moves.sendBack(input.to, input.for), "done"]),

  "steps.reject": (call, input) => acting(call, [input, moves.reject(input.for), "done"]),

  "steps.takeBack": (call, input) => acting(call, [input, moves.takeBack, "move"]),

  "steps.cancel": (call, input) => acting(call, [input, moves.cancel, "move"]),

  "steps.reopen": (call, input) => acting(call, [input, moves.reopen(input.step), "move"]),

  "steps.transfer": (call, { to, from, ...input }) =>
    acting(
      call,
      from === undefined
        ? [input, tasks.transfer(to, input.for), "done"]
        : [input, tasks.reassign(principalKey(from), to), "move"],
      ({ db }) => requireEnabled(db, "to", to),
    ),

  "steps.addSigner": (call, { to, ...input }) =>
    acting(call, [input, tasks.addSigner(to, input.for), "move"], ({ db }) =>
      requireEnabled(db, "to", to),
    ),

  "steps.cc": (call, { to, ...input }) =>
    acting(call, [input, tasks.copyIn(inOrder(to)), "aside"], ({ db }) =>
      requirePeople(db, "to", to),
    ),

  "steps.remind": (call, input) => acting(call, [input, tasks.remind, "aside"]),

  "steps.record": (call, input) =>
    readAs(asPerson, call, async (view, who) => {
      await readable(view, input.id, who);
      return readRecord(view.source, input);
    }),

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
    await slice((write, _, { actor }) => handOverRoutes(write, actor, userId, successorId));
    async function all(step: typeof handOverSome) {
      const given = new Set<string>();
      for (let ids = await slice(step); ids.length > 0; ids = await slice(step)) {
        // Two hand-overs in opposite directions would pass the same things back and forth for ever.
        if (ids.some((id) => given.has(id)))
          refuse(invalid("userId", "is being given back what was handed over; try again"));
        for (const id of ids) given.add(id);
      }
      return given.size;
    }
    const documents = await all(handOverSome);
    await all(handOverFolder);
    return { documents };
  },
};
