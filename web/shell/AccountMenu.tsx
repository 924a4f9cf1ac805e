import { Avatar, Button, Menu, useMantineColorScheme } from "@mantine/core";
import { IconChevronDown, IconKey, IconLogout } from "@tabler/icons-react";
import { Link } from "react-router";
import { notifyFailure } from "../api/notify.ts";
import { signOut, useSession } from "../api/session.ts";
import { chooseLanguage, language, languageNames, languages } from "../language/language.ts";
import { t } from "./strings.ts";

export function AccountMenu() {
  const { person } = useSession();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Menu position="bottom-end" width={220}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          c="var(--mantine-color-text)"
          px={6}
          maw="50vw"
          fw={500}
          aria-label={t("account", { name: person.userName })}
          leftSection={<Avatar size={26} color="pine" name={person.userName} aria-hidden />}
          rightSection={<IconChevronDown size={14} />}
        >
          {person.userName}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{t("language")}</Menu.Label>
        <Menu.RadioGroup value={language}>
          {languages.map((name) => (
            <Menu.RadioItem
              key={name}
              value={name}
              lang={name}
              onClick={() => chooseLanguage(name)}
            >
              {languageNames[name]}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
        <Menu.Label>{t("appearance")}</Menu.Label>
        <Menu.RadioGroup value={colorScheme}>
          {(["auto", "light", "dark"] as const).map((scheme) => (
            <Menu.RadioItem key={scheme} value={scheme} onClick={() => setColorScheme(scheme)}>
              {t(scheme)}
            </Menu.RadioItem>
          ))}
        </Menu.RadioGroup>
        <Menu.Divider />
        <Menu.Item component={Link} to="/keys" leftSection={<IconKey size={16} />}>
          {t("keys")}
        </Menu.Item>
        <Menu.Item
          leftSection={<IconLogout size={16} />}
          onClick={() => void signOut().catch(notifyFailure)}
        >
          {t("signOut")}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
