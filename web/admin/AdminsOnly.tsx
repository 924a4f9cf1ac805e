import { IconShieldLock } from "@tabler/icons-react";
import { Outlet } from "react-router";
import { useSession } from "../api/session.ts";
import { Empty } from "../parts/states.tsx";
import { t } from "../shell/strings.ts";

export function AdminsOnly() {
  if (useSession().person.admin) return <Outlet />;
  return <Empty icon={<IconShieldLock />} title={t("adminsOnly")} />;
}
