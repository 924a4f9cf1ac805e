import { onTestFinished } from "vitest";
import { must } from "./caller.ts";
import { openOffice } from "./office.ts";
import { startEditor } from "./wopi.ts";

/** The office, with a browser editor. */
export async function openWopiOffice({ kind = "collabora", keys = [], env = {} } = {}) {
  const editor = await startEditor(kind, { keys });
  onTestFinished(editor.stop);
  const office = await openOffice({ ...editor.settings, ...env });
  const { admin, id, state, draftText } = office;
  return {
    ...office,
    editor,
    open: (person, more?) => editor.open(person, id, more),
    forceUnlock: async () =>
      must(
        admin.call("locks.break", { fileId: id, fence: (await state()).lock.fence, reason: "Now" }),
      ),
    async draftsOf(person) {
      const { drafts } = await must(person.call("drafts.list"));
      return (await Promise.all(drafts.map((draft) => draftText(person, draft.id)))).sort();
    },
  };
}

/** A response's status, with the lock that it names, if it names one. */
export async function outcome(call) {
  const { status, headers } = await call;
  return headers.has("x-wopi-lock") ? [status, headers.get("x-wopi-lock")] : status;
}
