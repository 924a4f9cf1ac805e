import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { groupIn } from "../../client/protocol/group-names.ts";
import type { Body, Document, Folder } from "../../client/protocol/index.ts";
import { usePage, useResult } from "../api/queries.ts";
import { formatNames } from "../events/name-of.ts";
import { useReturnFocus } from "../parts/FormDialog.tsx";
import { Pager } from "../parts/Pager.tsx";
import { Loaded } from "../parts/states.tsx";
import { TwoLines } from "../parts/TwoLines.tsx";
import { because, RightBadge, whom } from "./grants.tsx";
import { t } from "./strings.ts";

function Members({ of }: { of: Body<"access.members"> }) {
  const { query, paging } = usePage("access.members", of, { gcTime: 0 });
  return (
    <Stack gap="xs" mt="xs" pl="md">
      <Loaded query={query}>
        {({ people }) => <Text size="sm">{formatNames(people) || t("noMembers")}</Text>}
      </Loaded>
      <Pager paging={paging} />
    </Stack>
  );
}

/** Who has access to a document or a folder, and why. */
export function AccessDialog({ item, onClose }: { item: Document | Folder; onClose: () => void }) {
  useReturnFocus();
  const which = "version" in item ? { documentId: item.id } : { folderId: item.id };
  const query = useResult("access.explain", which, { gcTime: 0 });
  const [open, setOpen] = useState<string>();
  return (
    <Modal opened title={t("whoHasTo", { name: item.name })} size="lg" onClose={onClose}>
      <Loaded query={query}>
        {({ grants, inheritedFrom }) => (
          <Stack role="list" gap="sm" className="wraps">
            {grants.map((grant) => (
              <div role="listitem" key={grant.userId}>
                <Group wrap="nowrap" gap="xs">
                  <div className="wraps" style={{ flex: 1 }}>
                    <TwoLines below={because(grant, inheritedFrom)}>
                      <Text size="sm" fw={500}>
                        {whom(grant)}
                      </Text>
                    </TwoLines>
                  </div>
                  {item.may.manage && groupIn(grant.userId) && (
                    <Button
                      variant="subtle"
                      size="compact-sm"
                      aria-expanded={open === grant.userId}
                      onClick={() => setOpen(open === grant.userId ? undefined : grant.userId)}
                    >
                      {t("members")}
                    </Button>
                  )}
                  <RightBadge may={grant.may} />
                </Group>
                {open === grant.userId && <Members of={{ ...which, userId: open }} />}
              </div>
            ))}
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
