import { IconLock } from "@tabler/icons-react";
import type { Document } from "../../client/protocol/index.ts";
import { formatRelative } from "../language/format.ts";
import { Page } from "../parts/Page.tsx";
import { Empty } from "../parts/states.tsx";
import { t as parts } from "../parts/strings.ts";
import { Time, useNow } from "../parts/Time.tsx";
import { TwoLines } from "../parts/TwoLines.tsx";
import { t as shell } from "../shell/strings.ts";
import { CheckOutActions } from "./CheckOutActions.tsx";
import { nameColumn, ofDocument, statusColumn } from "./columns.tsx";
import { ItemTable } from "./ItemTable.tsx";
import { t } from "./strings.ts";

export function CheckOutsPage() {
  const now = useNow();
  const due = ({ lock }: Document) =>
    lock?.kind === "checkout" && (
      <TwoLines below={formatRelative(lock.expiresAt, now)}>
        <Time at={lock.expiresAt} />
      </TwoLines>
    );
  return (
    <Page title={shell("checkOuts")} hint={t("checkOutsHint")}>
      <ItemTable
        documents={{ view: "held" }}
        label={shell("checkOuts")}
        columns={[
          nameColumn,
          { ...statusColumn, width: 184 },
          { label: parts("note"), width: "18%", cell: ofDocument(({ lock }) => lock?.note) },
          { label: t("due"), width: "15%", cell: ofDocument(due) },
        ]}
        actions={ofDocument((document) => (
          <CheckOutActions document={document} />
        ))}
        empty={<Empty icon={<IconLock />} title={t("noCheckOuts")} hint={t("noCheckOutsHint")} />}
      />
    </Page>
  );
}
