import { history } from "@codemirror/commands";
import { MergeView } from "@codemirror/merge";
import { EditorView } from "@codemirror/view";
import { Paper, SimpleGrid, Text } from "@mantine/core";
import { useEffect, useEffectEvent, useRef } from "react";
import { basics, readOnly } from "./editor-setup.ts";

interface Side {
  label: string;
  text: string;
}

interface Props {
  left: Side;
  right: Side;
  /** Makes the right side editable, with an arrow at each passage that the left can give it. */
  onType?: (text: string) => void;
}

export function SideBySide({ left, right, onType }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const typed = useEffectEvent((text: string) => onType?.(text));
  const merging = onType !== undefined;

  useEffect(() => {
    const editable = [
      history(),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) typed(state.doc.toString());
      }),
    ];
    const view = new MergeView({
      parent: parent.current ?? undefined,
      a: { doc: left.text, extensions: [basics(left.label), readOnly] },
      b: { doc: right.text, extensions: [basics(right.label), merging ? editable : readOnly] },
      revertControls: merging ? "a-to-b" : undefined,
      collapseUnchanged: { margin: 3, minSize: 8 },
      diffConfig: { scanLimit: 20_000, timeout: 500 },
    });
    // The arrows hear only the mouse's press. A click made by the keyboard has no `detail`.
    view.dom.addEventListener("click", ({ target, detail }) => {
      if (detail > 0 || !(target instanceof Element) || !target.closest(".cm-merge-revert")) return;
      target.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
    });
    return () => view.destroy();
  }, [left.label, left.text, right.label, right.text, merging]);

  return (
    <Paper withBorder className="side-by-side">
      <SimpleGrid cols={2} spacing="xl" px="sm" py={6} className="pane-bar">
        {[left, right].map(({ label }, side) => (
          <Text key={side} size="sm" fw={600} className="wraps">
            {label}
          </Text>
        ))}
      </SimpleGrid>
      <div ref={parent} />
    </Paper>
  );
}
