import { must } from "./caller.ts";
import { connect } from "./drive.ts";
import { openOffice } from "./office.ts";

/** The office, with a folder of Alice's that Bob and Carol may edit. */
export async function openShare(env?) {
  const office = await openOffice(env);
  const { site, alice, admin } = office;
  let made = 0;
  return {
    ...office,
    /** A new such folder, with one document at version 1 and a device of Bob's in it. */
    async scene(name = "合同.docx", agent?) {
      const folder = `部门${made++}`;
      const access = { read: [], edit: ["bob", "carol"] };
      const { id: folderId } = await must(alice.call("folders.create", { name: folder, access }));
      const { id } = await must(alice.uploadTo(folderId, name, "one"));
      const state = async () =>
        (await must(admin.call("locks.status", { fileIds: [id] }))).files[0];
      return {
        id,
        folderId,
        folder: `${folder}/`,
        pc: await connect(office.bob, `${folder}/`, agent),
        state,
        names: async () =>
          (await must(alice.call("documents.list", { folderId }))).documents
            .map((one) => one.name)
            .sort(),
        forceUnlock: async () =>
          must(
            admin.call("locks.break", {
              fileId: id,
              fence: (await state()).lock.fence,
              reason: "Now",
            }),
          ),
        saveAs: async (person, text) =>
          person.checkIn(id, text, { baseVersion: (await state()).version }),
        async drafts() {
          const { drafts } = await must(office.bob.call("drafts.list", { documentId: id }));
          return Promise.all(drafts.map((draft) => office.draftText(office.bob, draft.id)));
        },
      };
    },
    async wait(ms) {
      site.skipTime(ms);
      await site.settle();
    },
  };
}
