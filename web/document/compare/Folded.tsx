import { UnstyledButton } from "@mantine/core";
import { Fragment, type ReactNode, useState } from "react";
import { t } from "./strings.ts";

/** More than this at once would stall the page. */
const PAGE = 1000;
/** These name a table's columns, often below a title. */
const HEAD_ROWS = 2;

interface Props<Item> {
  items: Item[];
  /** Whether what is the same in both is shown too. */
  whole: boolean;
  /** Whether they are a table's. */
  rows?: boolean;
  children: (item: Item) => ReactNode;
}

/** What has changed, with a neighbour on each side. The rest is behind buttons. */
export function Folded<Item extends { changed: boolean }>(props: Props<Item>) {
  const { items, whole, rows, children } = props;
  const [opened, setOpened] = useState<[from: number, to: number][]>([]);
  const [most, setMost] = useState(PAGE);
  const isWanted = (at: number) =>
    whole ||
    (rows && at < HEAD_ROWS) ||
    [at - 1, at, at + 1].some((near) => items[near]?.changed) ||
    opened.some(([from, to]) => at >= from && at < to);

  function button(key: string, words: string, onClick: () => void) {
    const fold = (
      <UnstyledButton key={key} className="fold" onClick={onClick}>
        {words}
      </UnstyledButton>
    );
    if (!rows) return fold;
    return (
      <tr key={key}>
        <td colSpan={1000}>{fold}</td>
      </tr>
    );
  }

  const shown: ReactNode[] = [];
  let at = 0;
  while (at < items.length && shown.length < most) {
    const from = at;
    while (at < items.length && !isWanted(at)) at++;
    const count = at - from;
    if (count > 1) {
      const open = () => setOpened([...opened, [from, from + count]]);
      shown.push(button(`from ${from}`, t(rows ? "sameRows" : "sameParagraphs", { count }), open));
    } else {
      shown.push(<Fragment key={from}>{items[from] && children(items[from])}</Fragment>);
      at = from + 1;
    }
  }
  if (at < items.length) shown.push(button("more", t("more"), () => setMost(most + PAGE)));
  return shown;
}
