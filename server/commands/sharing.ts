import { shareDocument } from "../documents/sharing.ts";
import type { Handlers } from "./call.ts";
import { change } from "./documents.ts";

export const sharingCommands: Handlers<"documents.share"> = {
  "documents.share": (call, { id, access }) =>
    change(call, id, (...context) => shareDocument(...context, id, access)),
};
