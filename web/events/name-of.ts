import type { Someone } from "../../client/protocol/index.ts";
import { commandLine } from "../../client/protocol/operator.ts";
import { defineStrings } from "../language/strings.ts";

const t = defineStrings({ commandLine: [commandLine.userName, "命令行", "命令列"] });

/** Someone in an event. Only the name that the server made up is translated. */
export const nameOf = ({ userId, userName }: Someone) =>
  userId === commandLine.userId ? t("commandLine") : userName;
