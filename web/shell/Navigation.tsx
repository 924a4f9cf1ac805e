import { NavLink } from "@mantine/core";
import { type Icon, IconFiles, IconPencil } from "@tabler/icons-react";
import { NavLink as RouterLink } from "react-router";
import { t } from "./strings.ts";

export function Navigation({ onChoose }: { onChoose: () => void }) {
  const link = (to: string, label: string, Icon: Icon) => (
    <NavLink
      component={RouterLink}
      to={to}
      label={label}
      leftSection={<Icon size={19} stroke={1.7} />}
      onClick={onChoose}
    />
  );
  return (
    <>
      {link("/", t("files"), IconFiles)}
      {link("/drafts", t("drafts"), IconPencil)}
    </>
  );
}
