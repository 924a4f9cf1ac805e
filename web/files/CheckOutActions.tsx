import { Button, Menu } from "@mantine/core";
import { useState } from "react";
import type { Document, Lock } from "../../client/protocol/index.ts";
import { CheckInDialog } from "../document/check-out/CheckIn.tsx";
import { DiscardDialog, ExtendDialog } from "../document/check-out/dialogs.tsx";
import { t as checkOut } from "../document/check-out/strings.ts";
import { downloadCopy } from "../document/content.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { t } from "./strings.ts";

export function CheckOutActions({ document, lock }: { document: Document; lock: Lock }) {
  const [open, setOpen] = useState<"checkIn" | "extend" | "discard">();
  const dialog = { lock, name: document.name, onClose: () => setOpen(undefined) };
  return (
    <>
      <Button size="xs" onClick={() => setOpen("checkIn")}>
        {t("checkIn")}
      </Button>
      <RowMenu name={document.name}>
        <Menu.Item onClick={() => downloadCopy(document)}>{t("download")}</Menu.Item>
        <Menu.Item onClick={() => setOpen("extend")}>{checkOut("extend")}</Menu.Item>
        <Menu.Item color="red" onClick={() => setOpen("discard")}>
          {checkOut("discard")}
        </Menu.Item>
      </RowMenu>
      {open === "checkIn" && <CheckInDialog document={document} onClose={dialog.onClose} />}
      {open === "extend" && <ExtendDialog {...dialog} />}
      {open === "discard" && <DiscardDialog {...dialog} />}
    </>
  );
}
