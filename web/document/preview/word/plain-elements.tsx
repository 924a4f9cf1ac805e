import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Block, WordReading } from "../../../../client/protocol/reading.ts";
import { Blocks, Comment } from "../Blocks.tsx";

// What the pages take from the reading is drawn as the plain view draws it.

function elementOf(content: ReactNode) {
  const holder = document.createElement("div");
  const root = createRoot(holder);
  flushSync(() => root.render(content));
  const element = holder.firstChild?.cloneNode(true) ?? "";
  root.unmount();
  return element;
}

export const commentElement = (comment: WordReading["comments"][number]) =>
  elementOf(<Comment {...comment} />);

export const blocksElement = (blocks: Block[], title?: string) =>
  elementOf(
    <div className="plain">
      {title && <b>{title}</b>}
      <Blocks blocks={blocks} />
    </div>,
  );
