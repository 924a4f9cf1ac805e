import { shareDocument } from "../../documents/sharing.ts";
import type { CommandTable } from "../call.ts";
import { change } from "./documents.ts";

export const sharingCommands: CommandTable<"documents.share"> = {
  "documents.share": (call, input) =>
    change(call, input.id, (...context) => shareDocument(...context, input)),
};
