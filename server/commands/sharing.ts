import { shareDocument } from "../documents/sharing.ts";
import type { Handlers } from "./call.ts";
import { change } from "./documents.ts";

export const sharingCommands: Handlers<"documents.share"> = {
  "documents.share": (call, input) =>
    change(call, input.id, (...context) => shareDocument(...context, input)),
};
