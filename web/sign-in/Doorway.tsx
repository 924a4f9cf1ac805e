import { Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { chooseBrowserLanguage, language, languageNames, languages } from "../language/language.ts";
import { Brand } from "../shell/Brand.tsx";
import { usePageTitle } from "../shell/title.ts";

interface Props {
  title: string;
  hint?: string;
  onSubmit: () => void;
  children: ReactNode;
}

/** The frame of the forms that come before a session. */
export function Doorway({ title, hint, onSubmit, children }: Props) {
  usePageTitle(title);
  return (
    <Stack component="main" mih="100dvh" p="md" pb="10vh" gap="xl" align="center" justify="center">
      <Brand size={40} />
      <Paper
        component="form"
        withBorder
        shadow="xs"
        radius="lg"
        p="xl"
        w="100%"
        maw={400}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        <Stack>
          <Title order={1}>{title}</Title>
          {hint && (
            <Text size="sm" c="dimmed" mt={-10}>
              {hint}
            </Text>
          )}
          {children}
        </Stack>
      </Paper>
      <Group gap={4}>
        {languages.map((name) => (
          <Button
            key={name}
            lang={name}
            size="xs"
            variant={name === language ? "light" : "subtle"}
            aria-pressed={name === language}
            onClick={() => chooseBrowserLanguage(name)}
          >
            {languageNames[name]}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
