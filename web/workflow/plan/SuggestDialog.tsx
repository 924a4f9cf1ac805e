import { NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import type { Folder } from "../../../client/protocol/index.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { Loaded } from "../../parts/states.tsx";
import { t as parts } from "../../parts/strings.ts";
import { t as shared } from "../strings.ts";
import { formatWay } from "../wording.ts";
import { t } from "./strings.ts";

export function SuggestDialog({ folder, onClose }: { folder: Folder; onClose: () => void }) {
  const query = useResult("routes.list", {});
  const [picked, pick] = useState<string>();
  const route = query.data?.routes.find(({ name }) => name === (picked ?? folder.route));
  const suggest = useCommand("routes.suggest", { showsError: true, onSuccess: onClose });
  return (
    <FormDialog
      title={t("suggestFor", folder)}
      action={parts("save")}
      command={suggest}
      disabled={!query.data}
      onSubmit={() => suggest.mutate({ folderId: folder.id, route: route?.name ?? null })}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ routes }) => (
          <>
            <NativeSelect
              label={shared("route")}
              description={t(routes.length > 0 ? "suggestHint" : "noRoutes")}
              data={[{ value: "", label: t("noneOwn") }, ...routes.map(({ name }) => name)]}
              value={route?.name ?? ""}
              onChange={(event) => pick(event.target.value)}
            />
            {route && <Text size="sm">{formatWay(route.steps)}</Text>}
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}
