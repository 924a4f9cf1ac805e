import { Button, Menu } from "@mantine/core";
import type { Document, Lock } from "../../client/protocol/index.ts";
import { CheckInDialog } from "../document/check-out/CheckIn.tsx";
import { DiscardDialog, ExtendDialog } from "../document/check-out/dialogs.tsx";
import { t as checkOut } from "../document/check-out/strings.ts";
import { downloadCopy } from "../document/content.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { useRowDialog } from "../parts/steady-rows.ts";
import { FileActions } from "./FileActions.tsx";
import { t } from "./strings.ts";

export function CheckOutActions({ document }: { document: Document }) {
  const { name, lock } = document;
  // With the check-out that it was opened for, which may end meanwhile.
  const [open, setOpen] = useRowDialog<{ to: "checkIn" | "extend" | "discard"; lock: Lock }>();
  const onClose = () => setOpen(undefined);
  return (
    <>
      {lock?.kind === "checkout" && !lock.turn ? (
        <>
          <Button size="xs" onClick={() => setOpen({ to: "checkIn", lock })}>
            {t("checkIn")}
          </Button>
          <RowMenu name={name}>
            <Menu.Item onClick={() => downloadCopy(document)}>{t("download")}</Menu.Item>
            <Menu.Item onClick={() => setOpen({ to: "extend", lock })}>
              {checkOut("extend")}
            </Menu.Item>
            <Menu.Item color="red" onClick={() => setOpen({ to: "discard", lock })}>
              {checkOut("discard")}
            </Menu.Item>
          </RowMenu>
        </>
      ) : (
        <FileActions item={document} />
      )}
      {open?.to === "checkIn" && <CheckInDialog document={document} onClose={onClose} />}
      {open?.to === "extend" && <ExtendDialog lock={open.lock} name={name} onClose={onClose} />}
      {open?.to === "discard" && <DiscardDialog lock={open.lock} name={name} onClose={onClose} />}
    </>
  );
}
