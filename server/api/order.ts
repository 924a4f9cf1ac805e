import type { CommandName } from "../../client/protocol/index.ts";
import { isList } from "../core/read-lane.ts";

const OF_A_DOCUMENT = /^(documents|folders|items|versions|drafts|steps)\.(?!watch|unwatch)/;

/**
 * For one socket. Lock commands go first at the write gate, but a release must not overtake the save
 * that was sent before it. A heartbeat waits for nothing.
 */
export function keepingOrder() {
  const changing = new Set<Promise<unknown>>();
  return <T>(name: CommandName, run: () => Promise<T>): Promise<T> => {
    if (name.startsWith("locks.")) {
      return changing.size === 0 || name === "locks.heartbeat"
        ? run()
        : Promise.all(changing).then(run);
    }
    const done = run();
    if (OF_A_DOCUMENT.test(name) && !isList(name)) {
      changing.add(done);
      void done.finally(() => changing.delete(done));
    }
    return done;
  };
}
