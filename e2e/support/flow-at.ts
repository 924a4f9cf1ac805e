import { normalStep } from "../../server/workflow/planning.ts";
import { newRun } from "../../server/workflow/run.ts";

/** The fields of a document whose run stands at this step, for filling a database in bulk. */
export function flowAt(plan, step, starter, beganAt) {
  const steps = plan.map((one, at) => ({ id: `s${at}`, ...normalStep(one) }));
  const asked = steps[step]?.handlers;
  const run = {
    ...newRun(starter, null),
    state: asked ? "running" : "finished",
    round: asked ? { asked, added: [], signed: [], beganAt } : null,
    acted: Object.fromEntries(steps.slice(0, step).map(({ id, handlers }) => [id, handlers])),
  };
  return { steps, step, run };
}
