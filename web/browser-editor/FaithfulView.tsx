import { Button, Group, SegmentedControl, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Document } from "../../client/protocol/index.ts";
import { call } from "../api/connection.ts";
import { describeError } from "../api/refusals.ts";
import { extensionOf, kindOf } from "../document/kinds.ts";
import { language } from "../language/language.ts";
import { Loading } from "../parts/states.tsx";
import { t as parts } from "../parts/strings.ts";
import { EditorFrame } from "./EditorFrame.tsx";
import { useBrowserEditorFor } from "./office-files.ts";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  /** The page's own preview, which also stands in while the editor cannot. */
  children: ReactNode;
}

interface NoticeProps {
  words: string;
  action: string;
  onClick: () => void;
}

function Notice({ words, action, onClick }: NoticeProps) {
  return (
    <Group className="pane-bar" px="sm" py={6} gap="xs" role="status">
      <Text size="sm" flex="1 1 12rem">
        {words}
      </Text>
      <Button size="xs" variant="default" onClick={onClick}>
        {action}
      </Button>
    </Group>
  );
}

function InEditor({ document: { id, name, version, lock }, children }: Props) {
  const [wanted, setWanted] = useState(version);
  // A program may save every half minute, and a reader would lose their place each time.
  if (wanted !== version && !lock?.via) setWanted(version);
  const { data, error, refetch } = useQuery({
    queryKey: ["faithful view", id, wanted],
    queryFn: () => call("documents.wopi", { id, mode: "view", language }),
    staleTime: ({ state }) => (state.data ? "static" : 0),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  if (error) {
    const retry = () => void refetch();
    return (
      <>
        <Notice words={describeError(error)} action={parts("tryAgain")} onClick={retry} />
        {children}
      </>
    );
  }
  if (!data) return <Loading />;
  return (
    <>
      {data.version < version && (
        <Notice
          words={t("behind", { shown: data.version, version })}
          action={t("showNewest")}
          onClick={() => setWanted(version)}
        />
      )}
      <EditorFrame key={data.accessToken} opening={data} title={t("viewOf", { name })} />
    </>
  );
}

function EitherView({ document, children }: Props) {
  const type = extensionOf(document.name);
  const [chosen, choose] = useLocalStorage({
    key: `doorplate.view.${type}`,
    // The page lays out a Word file well by itself, and at once.
    defaultValue: type === "docx" ? "quick" : "faithful",
    getInitialValueInEffect: false,
  });
  const hasPreview = kindOf(document.name) !== undefined;
  return (
    <>
      {hasPreview && (
        <Group className="pane-bar" px="xs" py={4}>
          <SegmentedControl
            size="xs"
            aria-label={t("view")}
            data={(["faithful", "quick"] as const).map((value) => ({ value, label: t(value) }))}
            value={chosen}
            onChange={choose}
          />
        </Group>
      )}
      {hasPreview && chosen === "quick" ? (
        children
      ) : (
        <InEditor document={document}>{children}</InEditor>
      )}
    </>
  );
}

/** Where there is a browser editor, it shows an office file as an office program would. */
export function FaithfulView({ document, children }: Props) {
  if (!useBrowserEditorFor(document.name) || document.size === 0) return children;
  return (
    <EitherView key={extensionOf(document.name)} document={document}>
      {children}
    </EitherView>
  );
}
