import { must } from "./caller.ts";
import { noSweep, openSite } from "./vitest.ts";

/** Three people, an admin, and a document of Alice's at version 1 that everyone may edit. */
export async function openOffice(env = {}) {
  const site = await openSite({ ...noSweep, ...env });
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bob = await site.person("bob", { name: "Bob Li" });
  const carol = await site.person("carol", { name: "Carol Wu" });
  const admin = await site.person("root", { name: "The Admin", admin: true });
  const { id } = await must(alice.upload("contract.txt", "one"));
  return {
    site,
    alice,
    bob,
    carol,
    admin,
    id,
    take: (person, more = {}) => person.call("locks.acquire", { fileId: id, ...more }),
    state: async () => (await must(admin.call("locks.status", { fileIds: [id] }))).files[0],
    download: async (person) => (await person.fetch(`/documents/${id}/content`)).text(),
    draftText: async (person, draftId) =>
      (await person.fetch(`/drafts/${draftId}/content?preview=true`)).text(),
    /** Takes the lock, saves on the current version, and lets go. */
    async edit(person, text) {
      const { token, version } = await must(person.call("locks.acquire", { fileId: id }));
      return must(person.save(id, text, { token, baseVersion: version, release: true }));
    },
  };
}

export const transports = ["HTTP", "Socket.IO"];

/** Two people, an admin and an app, who all call over this transport, and a document of Alice's. */
export async function openOfficeOver(transport, env = noSweep) {
  const via = (caller) => (transport === "HTTP" ? caller : caller.socket());

  const site = await openSite(env);
  const people = [
    await site.person("alice", { name: "Alice Chen" }),
    await site.person("bob", { name: "Bob Li" }),
    await site.person("root", { name: "The Admin", admin: true }),
  ];
  const { id: fileId } = await must(people[0].upload("contract.txt", "one"));
  const [alice, bob, admin] = await Promise.all(people.map(via));
  return { site, alice, bob, admin, fileId, via, app: await via(await site.app("crm")) };
}
