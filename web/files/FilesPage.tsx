import { Button, FileButton, Group } from "@mantine/core";
import { IconFiles, IconUpload } from "@tabler/icons-react";
import { Suspense, useRef, useState } from "react";
import { useSearchParams } from "react-router";
import { DropTarget } from "../parts/DropTarget.tsx";
import { Page } from "../parts/Page.tsx";
import { SearchBox } from "../parts/SearchBox.tsx";
import { Empty, NoMatch } from "../parts/states.tsx";
import { onDemand } from "../shell/onDemand.ts";
import { t as shell } from "../shell/strings.ts";
import { nameColumn, savedColumn, statusColumn } from "./columns.tsx";
import { DocumentTable } from "./DocumentTable.tsx";
import { FileActions } from "./FileActions.tsx";
import { t } from "./strings.ts";

const UploadDialog = onDemand(async () => (await import("./UploadDialog.tsx")).UploadDialog);

export function FilesPage() {
  // In the address, so that coming back from a file finds the same list.
  const [params, setParams] = useSearchParams();
  const search = params.get("search") ?? "";
  const [files, setFiles] = useState<File[]>([]);
  const resetChooser = useRef<() => void>(null);
  const add = (more: File[]) => setFiles((chosen) => [...chosen, ...more]);

  return (
    <Page title={shell("files")}>
      <Group justify="space-between" gap="sm">
        <SearchBox
          label={t("search")}
          value={search}
          onSearch={(text) => setParams(text ? { search: text } : {}, { replace: true })}
        />
        <FileButton multiple resetRef={resetChooser} onChange={add}>
          {(props) => (
            <Button {...props} leftSection={<IconUpload size={18} />}>
              {t("upload")}
            </Button>
          )}
        </FileButton>
      </Group>
      <DocumentTable
        list={{ search }}
        label={shell("files")}
        columns={[nameColumn, statusColumn, savedColumn]}
        actions={(document) => <FileActions document={document} />}
        empty={
          search ? (
            <NoMatch />
          ) : (
            <Empty icon={<IconFiles />} title={t("noFiles")} hint={t("noFilesHint")} />
          )
        }
      />
      <DropTarget title={t("dropHere")} onDrop={add} />
      {files.length > 0 && (
        <Suspense>
          <UploadDialog
            files={files}
            onClose={() => {
              setFiles([]);
              resetChooser.current?.();
            }}
          />
        </Suspense>
      )}
    </Page>
  );
}
