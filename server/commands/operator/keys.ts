import { accountName } from "../../../client/protocol/fields.ts";
import { asOperator } from "../../access/roles.ts";
import { createKey } from "../../accounts/keys.ts";
import { findPerson } from "../../accounts/people.ts";
import { invalid, parse, refuse } from "../../refusal.ts";
import { writeAs, type Call } from "../call.ts";

/** Not on the wire: with it an admin could act under anyone's name. */
export const createKeyFor = (call: Call, username: string) =>
  writeAs(asOperator, call, async (write, actor) => {
    const { userId, disabled } = await findPerson(write.db, parse(accountName, username));
    if (disabled) refuse(invalid("username", `${userId} is disabled: enable them first`));
    return createKey(write, { personId: userId }, actor);
  });
