import { must } from "./caller.ts";
import { openOffice } from "./office.ts";

/** An office with Dave as well, whose document is Alice's alone but for these steps. */
export async function openRun(steps?) {
  const office = await openOffice();
  const { site, alice, admin, id } = office;
  const dave = await site.person("dave", { name: "Dave Xu" });
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));
  if (steps) await must(alice.call("steps.set", { id, steps }));
  const flow = async (person = admin) =>
    (await must(person.call("documents.get", { id }))).workflow;
  const seen = async () => {
    const { version, workflow } = await must(admin.call("documents.get", { id }));
    return { id, version, position: workflow.position };
  };
  /** Sends `steps.VERB` with what is so now. */
  const move = async (person, verb, more = {}) =>
    person.call(`steps.${verb}`, { ...(await seen()), ...more });
  const inboxOf = async (person) => (await must(person.call("inbox.list"))).events;
  return {
    ...office,
    dave,
    flow,
    seen,
    move,
    submit: (person, more?) => move(person, "submit", more),
    inboxOf,
    /** The types of a person's notices, oldest first. */
    told: async (person) => (await inboxOf(person)).map(({ type }) => type).reverse(),
    listed: async (person, view, more?) =>
      (await must(person.call("documents.list", { view, ...more }))).documents.map((one) => one.id),
    /** Each step as its state and its signers, with a void one's cause. */
    bar: async () =>
      (await flow()).steps.map(({ state, signOffs }) =>
        [state, ...signOffs.map((one) => [one.userId, one.voidedBy ?? []].flat().join(":"))].join(
          " ",
        ),
      ),
  };
}
