import { groupIn } from "../../client/protocol/group-names.ts";
import type { Route, SignOff, Workflow } from "../../client/protocol/index.ts";
import { formatList, nameOf } from "../events/name-of.ts";
import { wording } from "../events/wording.ts";
import { formatFacts } from "../language/format.ts";
import { t } from "./strings.ts";

/** A step as it is planned, in a route or on a document. */
export type Plan = Route["steps"][number];
export type Handler = Plan["handlers"][number];

const NAMES_SHOWN = 8;

export function nameOfHandler(handler: Handler) {
  const name = nameOf(handler);
  if (!handler.disabled) return name;
  return t(groupIn(handler.userId) ? "emptyGroup" : "disabled", { name });
}

export function formatHandlers(handlers: Handler[]) {
  const names = formatList(handlers.slice(0, NAMES_SHOWN).map(nameOfHandler));
  const more = handlers.length - NAMES_SHOWN;
  return more > 0 ? t("andMore", { names, more }) : names;
}

export const formatWay = (steps: { name: string }[]) => steps.map(({ name }) => name).join(" → ");

/** Whatever sets a step apart from the plainest. */
export function termsOf({ needs, handlers, edits, dueInMs }: Plan) {
  const several = handlers.length > 1 || handlers.some(({ userId }) => groupIn(userId));
  return formatFacts(
    several || needs === "all" ? t(needs) : null,
    edits ? null : t("readOnly"),
    dueInMs ? t("within", { span: wording.span(dueInMs) }) : null,
  );
}

export const whyVoid = ({ voidedAt, voidedBy }: SignOff) => voidedAt && t(voidedBy ?? "void");

/** Undefined once the run has ended, and while it is back with its starter. */
export const stepUnderWay = ({ state, steps, current }: Workflow) =>
  state === "running" ? steps[current] : undefined;

/** The sign-offs that a save would void. */
export const voidedBySave = (workflow: Workflow) =>
  stepUnderWay(workflow)?.signOffs.filter(({ voidedAt }) => !voidedAt) ?? [];
