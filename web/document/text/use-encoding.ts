import { useLocalStorage } from "@mantine/hooks";
import { useEffect, useMemo } from "react";
import type { Encoding, Said } from "../../../client/protocol/text-file.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";

interface Choice {
  name: Encoding;
  through: number;
}

/**
 * What is known of one version's encoding. Whoever may edit chooses it for everyone. A reader's
 * choice, or one for an old version, stays in their browser.
 */
export function useEncoding(id: string, version: number | undefined) {
  const { person, policy } = useSession();
  const document = useResult("documents.get", { id }, { gcTime: 0, refetchOnMount: false }).data;
  // A bare name is how 0.1.0 stored it.
  const [stored, store, unstore] = useLocalStorage<Choice | Encoding | undefined>({
    key: `doorplate.encoding ${person.userId} ${id}`,
    getInitialValueInEffect: false,
  });
  const share = useCommand("documents.encoding");

  const own = typeof stored === "string" ? { name: stored, through: 0 } : stored;
  const shared = document?.encoding;
  const picked = [own, shared].find((choice) => choice && choice.through === version)?.name;
  const earlier = (shared ?? own)?.name;
  const office = policy.textEncoding;
  const said = useMemo((): Said => ({ picked, earlier, office }), [picked, earlier, office]);

  function pick(encoding: Encoding) {
    if (version === undefined) return;
    store({ name: encoding, through: version });
    if (document?.may.edit && version === document.version) {
      share.mutate({ id, version, encoding });
    }
  }
  // From then on a colleague's later choice counts here too.
  const agreed = own && own.name === shared?.name && own.through === shared.through;
  useEffect(() => {
    if (agreed) unstore();
  }, [agreed, unstore]);

  return { said, pick };
}
