import "./marks.css";
import "./preview.css";
import { Fragment, type ReactNode } from "react";
import type {
  Block,
  Change,
  Paragraph,
  Run,
  WordReading,
} from "../../../client/protocol/reading.ts";
import { byline, looksOf } from "./changes.ts";
import { t } from "./strings.ts";

type Comments = WordReading["comments"];

interface ChangedProps {
  change?: Change;
  /** The change that follows, which may carry the same tag. */
  next?: Change;
  children: ReactNode;
}

function Changed({ change, next, children }: ChangedProps) {
  if (!change) return children;
  const { element: Element, tag, ...looks } = looksOf(change);
  return (
    <>
      <Element {...looks}>{children}</Element>
      {tag && (!next || looksOf(next).tag !== tag) && <small className="change-tag">{tag}</small>}
    </>
  );
}

function Words({ text, gap, role, comments }: Run) {
  if (gap) return <small className="gap">{t(gap)}</small>;
  const words = role === "note" ? <sup>{text}</sup> : text;
  return comments?.length ? <mark className="commented">{words}</mark> : words;
}

function Line({ label, level = 0, heading, runs, change }: Paragraph) {
  const all: Run[] = change ? [...runs, { text: "¶", change }] : runs;
  if (!label && all.length === 0) return null;
  const asHeading = heading ? { role: "heading", "aria-level": heading + 1 } : {};
  return (
    <p {...asHeading} style={{ marginInlineStart: `${level}em` }} dir="auto">
      {label && `${label} `}
      {all.map((run, at) => (
        <Changed key={at} change={run.change} next={all[at + 1]?.change}>
          <Words {...run} />
        </Changed>
      ))}
    </p>
  );
}

export const Comment = ({ blocks, ...comment }: Comments[number]) => (
  <div className="comment" role="note">
    <b>{byline(comment)}</b>
    <Blocks blocks={blocks} />
  </div>
);

interface Props {
  blocks: Block[];
  /** The comments to show after each paragraph. */
  comments?: Map<Paragraph, Comments>;
}

/** A reading's text, without the file's looks. It goes inside an element of the class `reading`. */
export function Blocks({ blocks, comments }: Props) {
  return blocks.map((block, at) => {
    if (block.type === "paragraph") {
      return (
        <Fragment key={at}>
          <Line {...block} />
          {comments?.get(block)?.map((comment) => (
            <Comment key={comment.id} {...comment} />
          ))}
        </Fragment>
      );
    }
    if (block.type === "box") {
      return (
        <div key={at} className="reading-box">
          <Blocks blocks={block.blocks} comments={comments} />
        </div>
      );
    }
    return (
      <table key={at}>
        <tbody>
          {block.rows.map(({ cells, change }, row) => (
            <tr key={row} className={change && looksOf(change).className}>
              {cells.map((cell, column) => (
                <td key={column} colSpan={cell.columns} rowSpan={cell.rows}>
                  <Blocks blocks={cell.blocks} comments={comments} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    );
  });
}
