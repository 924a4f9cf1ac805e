import { history } from "@codemirror/commands";
import { MergeView } from "@codemirror/merge";
import { Compartment, type Text as Lines } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { Paper, SimpleGrid, Text } from "@mantine/core";
import { useEffectEvent, useLayoutEffect, useRef } from "react";
import { basics, onTyping, readOnly, replaceText } from "./editor-setup.ts";

interface Side {
  label: string;
  text: string;
}

/** The lines `from` up to `to`, counted from 0. */
interface Passage {
  from: number;
  to: number;
}

interface Props {
  left: Side;
  right: Side;
  /** Makes the right side editable. */
  onType?: (text: string) => void;
  /** On the right side, the passages that are in conflict. */
  conflicts?: Passage[];
}

const marks = new Compartment();
const inConflict = Decoration.line({ class: "cm-conflictLine" });

function marksOn(lines: Lines, passages: Passage[]) {
  const numbers = passages.flatMap(({ from, to }) =>
    Array.from({ length: to - from }, (_, n) => from + n + 1),
  );
  const ranges = numbers
    .filter((n) => n <= lines.lines)
    .map((n) => inConflict.range(lines.line(n).from));
  return EditorView.decorations.of(Decoration.set(ranges, true));
}

export function SideBySide({ left, right, onType, conflicts }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const typed = useEffectEvent((text: string) => onType?.(text));
  const rightText = useEffectEvent(() => right.text);
  const merging = onType !== undefined;
  // A merge's text changes with each key, which must not make a new editor.
  const fixedText = merging ? undefined : right.text;

  useLayoutEffect(() => {
    const editable = [history(), marks.of([]), onTyping((text) => typed(text))];
    const view = new MergeView({
      parent: parent.current ?? undefined,
      a: { doc: left.text, extensions: [basics(left.label), readOnly] },
      b: { doc: rightText(), extensions: [basics(right.label), merging ? editable : readOnly] },
      collapseUnchanged: { margin: 3, minSize: 8 },
      diffConfig: { scanLimit: 20_000, timeout: 500 },
    });
    editor.current = view.b;
    return () => view.destroy();
  }, [left.label, left.text, right.label, fixedText, merging]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !conflicts) return;
    view.dispatch({ effects: marks.reconfigure([]) });
    replaceText(view, right.text);
    view.dispatch({ effects: marks.reconfigure(marksOn(view.state.doc, conflicts)) });
  }, [left.label, left.text, right.text, conflicts]);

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
