import { Text } from "@mantine/core";
import { IconSearchOff } from "@tabler/icons-react";
import { createContext, Fragment, useContext } from "react";
import type { Listed } from "../../client/protocol/index.ts";
import { fold, type Highlight, highlightsIn, wordsIn } from "../../client/protocol/matching.ts";
import classes from "./search.module.css";
import { causeOf, t } from "./strings.ts";

/** What was typed to find the rows below it. */
export const Searched = createContext("");

function Marked({ text, highlights }: { text: string; highlights: Highlight[] }) {
  return (
    <>
      {highlights.map(({ start, end }, at) => (
        <Fragment key={start}>
          {text.slice(highlights[at - 1]?.end, start)}
          <mark className={classes.mark}>{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(highlights.at(-1)?.end)}
    </>
  );
}

export function FoundName({ name }: { name: string }) {
  const words = wordsIn(useContext(Searched)).map(fold);
  return words.length > 0 ? <Marked text={name} highlights={highlightsIn(name, words)} /> : name;
}

export function Snippet({ document }: { document: Listed }) {
  const { name, snippet = name, highlights = [] } = document;
  if (snippet === name) return null;
  return (
    <Text size="sm" className={classes.snippet}>
      <Marked text={snippet} highlights={highlights} />
    </Text>
  );
}

export function NotSearchable({ document: { notSearchable } }: { document: Listed }) {
  if (!notSearchable) return null;
  return (
    <Text size="xs" c="dimmed">
      <IconSearchOff size={13} aria-hidden style={{ verticalAlign: -2 }} />{" "}
      {t("notSearchable", { cause: causeOf(notSearchable) })}
    </Text>
  );
}
