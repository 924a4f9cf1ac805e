import type { CommandName, Input, Refusal, Result } from "../../client/protocol/index.ts";
import { nameOfCaller, type Caller, type PersonCaller } from "../accounts/callers.ts";
import type { Core } from "../core/core.ts";
import type { View, Write } from "../journal/write.ts";
import type { Connection } from "../pushes/connections.ts";
import { invalid, refuse } from "../refusal.ts";
import type { Reissue, Repeatable } from "./repeats.ts";

/** One request, over whichever transport. */
export interface Call {
  core: Core;
  caller: Caller;
  /** Fires when the caller has gone, or the node is stopping. */
  readonly signal: AbortSignal;
  /** The site's address as the request gives it, with a closing slash. */
  reachedAt?: () => string | undefined;
  /** Only on a socket. */
  connection?: Connection;
  /** Only if the caller sent a request id. */
  repeatable?: Repeatable;
}

export type CommandTable<Name extends CommandName> = {
  [N in Name]: (call: Call, input: Input<N>) => Promise<Result<N> | Refusal>;
};

/** Every read starts here, so that an ended credential reads nothing. */
export async function viewFor({ core, caller }: Call): Promise<View> {
  const view = await core.journal.view();
  await core.callers.recheck(view, caller);
  return view;
}

type Role = (caller: Caller) => PersonCaller;

export async function readAs<T>(
  role: Role,
  call: Call,
  work: (view: View, who: PersonCaller) => Promise<T>,
) {
  return work(await viewFor(call), role(call.caller));
}

/** Permission is judged inside the write, so that nothing can end it between check and change. */
export function writeAs<T, Kept = T>(
  role: Role,
  { core, caller, repeatable }: Call,
  work: (write: Write, who: PersonCaller) => Promise<T>,
  reissue?: (write: Write, who: PersonCaller) => Reissue<T, Kept>,
) {
  return core.journal.write(
    async (write) => {
      await core.callers.recheck(write, caller);
      // An admin who gave up the role is still told that it was done.
      const first = () => work(write, role(caller));
      return repeatable ? repeatable.once(write, first, reissue?.(write, role(caller))) : first();
    },
    { caller: nameOfCaller(caller) },
  );
}

export const socketOf = (call: Call) =>
  call.connection ?? refuse(invalid("command", "needs a socket"));
