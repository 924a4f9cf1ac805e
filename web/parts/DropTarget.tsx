import { Center, Overlay, Paper, Portal } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconUpload } from "@tabler/icons-react";
import { useState } from "react";
import { Empty } from "./states.tsx";

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

interface Props {
  title: string;
  onDrop: (files: File[], event: DragEvent) => void;
}

/** Makes the whole window take dropped files. */
export function DropTarget({ title, onDrop }: Props) {
  const [over, setOver] = useState(false);
  useWindowEvent("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent("dragleave", (event) => {
    if (!event.relatedTarget) setOver(false);
  });
  useWindowEvent("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setOver(false);
    onDrop([...(event.dataTransfer?.files ?? [])], event);
  });
  if (!over) return null;
  return (
    <Portal>
      <Overlay fixed zIndex={400} backgroundOpacity={0.4} style={{ pointerEvents: "none" }}>
        <Center h="100%">
          <Paper w={320} radius="lg" bd="2px dashed var(--mantine-primary-color-filled)">
            <Empty icon={<IconUpload />} title={title} />
          </Paper>
        </Center>
      </Overlay>
    </Portal>
  );
}
