import { Button, Code, Group, Loader, Paper, Text } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { IconCircleCheck, IconCircleDashed, IconCircleX } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Result, WopiOpening } from "../../../client/protocol/index.ts";
import { call } from "../../api/connection.ts";
import { useResult } from "../../api/queries.ts";
import { EditorFrame } from "../../browser-editor/EditorFrame.tsx";
import { Page } from "../../parts/Page.tsx";
import { Loaded } from "../../parts/states.tsx";
import { t as shell } from "../../shell/strings.ts";
import { t } from "./strings.ts";

/** An editor's page can take this long to load over a slow line, and calls only then. */
const PATIENCE_MS = 20_000;
const ASK_EVERY_MS = 500;

const marks = {
  works: <IconCircleCheck color="var(--mantine-color-pine-text)" aria-hidden />,
  fails: <IconCircleX color="var(--mantine-color-red-text)" aria-hidden />,
  trying: <Loader size={20} m={2} />,
  untried: <IconCircleDashed color="var(--mantine-color-dimmed)" aria-hidden />,
};

interface DirectionProps {
  name: "toEditor" | "fromBrowser" | "fromEditor";
  address: string;
  outcome: keyof typeof marks;
  /** In the server's words. */
  problem?: string | null;
  advice?: string;
}

function Direction({ name, address, outcome, problem, advice }: DirectionProps) {
  return (
    <Group component="li" wrap="nowrap" align="flex-start" gap="sm">
      <div style={{ flex: "none" }}>{marks[outcome]}</div>
      <div className="wraps">
        <Text fw={600}>{t("outcome", { direction: t(name), outcome: t(outcome) })}</Text>
        <Text size="sm" c="dimmed">
          {address}
        </Text>
        {outcome === "fails" && (
          <>
            {problem && <Code>{problem}</Code>}
            <Text size="sm">{advice ?? t(`${name}Advice`)}</Text>
          </>
        )}
      </div>
    </Group>
  );
}

/** Another site's answer cannot be read, but only an answer resolves the call. */
const browserReaches = (url: string) =>
  fetch(new URL("hosting/discovery", url), {
    mode: "no-cors",
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).then(
    () => true,
    () => false,
  );

type Check = Result<"wopi.check"> & { reached: boolean };

function Callback({ probe, address }: { probe: WopiOpening; address: string }) {
  const [late, setLate] = useState(false);
  useTimeout(() => setLate(true), PATIENCE_MS, { autoInvoke: true });
  const { data } = useResult(
    "wopi.heard",
    { accessToken: probe.accessToken },
    { refetchInterval: ({ state }) => !state.data?.heard && !late && ASK_EVERY_MS },
  );
  const { heard, problem } = data ?? {};
  const outcome = heard ? (problem ? "fails" : "works") : late ? "fails" : "trying";
  const advice = heard ? t("proofAdvice") : undefined;
  return (
    <>
      <Direction name="fromEditor" {...{ address, outcome, problem, advice }} />
      {outcome === "trying" && (
        <li hidden>
          <EditorFrame opening={probe} title={t("fromEditor")} />
        </li>
      )}
    </>
  );
}

function Directions({ editorUrl, publicUrl, callbackUrl, problem, probe, reached }: Check) {
  return (
    <Paper withBorder px="md" py="xs" role="status">
      <ul className="rows">
        <Direction
          name="toEditor"
          address={editorUrl}
          outcome={probe ? "works" : "fails"}
          problem={problem}
        />
        <Direction name="fromBrowser" address={publicUrl} outcome={reached ? "works" : "fails"} />
        {probe && reached ? (
          <Callback key={probe.accessToken} probe={probe} address={callbackUrl} />
        ) : (
          <Direction name="fromEditor" address={callbackUrl} outcome="untried" />
        )}
      </ul>
    </Paper>
  );
}

export function EditorPage() {
  const query = useQuery({
    queryKey: ["browser editor check"],
    async queryFn(): Promise<Check> {
      const check = await call("wopi.check", {});
      return { ...check, reached: await browserReaches(check.publicUrl) };
    },
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const again = query.data && (
    <Button variant="default" loading={query.isFetching} onClick={() => void query.refetch()}>
      {t("again")}
    </Button>
  );
  return (
    <Page title={shell("browserEditor")} hint={t("hint")} actions={again}>
      <Loaded query={query}>{(check) => <Directions {...check} />}</Loaded>
    </Page>
  );
}
