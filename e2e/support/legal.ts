import { must } from "./caller.ts";
import { openOffice } from "./office.ts";

/** The office, with Alice's folder Legal that Bob may edit, and his file in Legal/Contracts. */
export async function openLegal(env = {}) {
  const office = await openOffice(env);
  const { alice, bob } = office;
  const access = { read: [], edit: ["bob"] };
  const { id: legal } = await must(alice.call("folders.create", { name: "Legal", access }));
  const { id: inner } = await must(
    bob.call("folders.create", { name: "Contracts", parentId: legal }),
  );
  const { id: filed } = await must(bob.uploadTo(inner, "résumé.txt", "one"));
  const names = async (who, query = {}) =>
    (await must(who.call("documents.list", query))).documents.map(({ name }) => name);
  return { ...office, legal, inner, filed, names };
}
