import { saidOf } from "../../../client/protocol/text-file.ts";
import { asPerson } from "../../access/roles.ts";
import { readPolicy } from "../../accounts/policy.ts";
import { readContent } from "../../content/content.ts";
import { openDraft } from "../../documents/drafts.ts";
import { readable } from "../../documents/permission.ts";
import { loadDocument } from "../../documents/rows.ts";
import { findVersion } from "../../documents/versions.ts";
import { readingOf } from "../../extraction/extraction.ts";
import { readAs, type Call } from "../call.ts";
import type { Query } from "./content.ts";

export const readVersion = (call: Call, { id, version }: Query<"read"> & { id: string }) =>
  readAs(asPerson, call, async (view, who) => {
    const document = await readable(view, id, who);
    const stored = await findVersion(view.source, document, version);
    const { textEncoding } = await readPolicy(view.db);
    const file = {
      name: document.name,
      size: stored.size,
      said: saidOf(document, stored.version, textEncoding),
      bytes: () => readContent(call.core.contents, stored),
    };
    return readingOf(file, who.userId, call.signal);
  });

export const readDraft = (call: Call, id: string) =>
  readAs(asPerson, call, async (view, who) => {
    const { draft, read } = await openDraft(call.core.contents, id, who.userId);
    const document = await loadDocument(view.source, draft.documentId);
    const { textEncoding } = await readPolicy(view.db);
    const file = {
      name: draft.name,
      size: draft.size,
      said: { earlier: document?.encoding ?? undefined, office: textEncoding },
      bytes: () => read({ start: 0, end: draft.size }),
    };
    return readingOf(file, who.userId, call.signal);
  });
