import { Text, Typography } from "@mantine/core";
import { memo } from "react";
import Rendered, { type Components, type ExtraProps, type Options } from "react-markdown";
import gfm from "remark-gfm";
import { t } from "./strings.ts";

/** 10~15 is a range, and not the start of something struck out. */
const plugins: Options["remarkPlugins"] = [[gfm, { singleTilde: false }]];

const startOf = ({ node }: ExtraProps) => node?.position?.start.offset ?? 0;

const componentsFor = (text: string): Components => ({
  // Nor is 10*20*30 emphasis.
  em: (props) => {
    const isProduct = /^\w\*\d/.test(
      text.slice(Math.max(0, startOf(props) - 1), startOf(props) + 2),
    );
    return isProduct ? <>*{props.children}*</> : <em>{props.children}</em>;
  },
  // Clauses 3, 5 and 12 would be counted as 3, 4 and 5. A list of nothing but "1." asks to be counted.
  li: (props) => {
    const number = Number(
      /^\d+(?=[.)])/.exec(text.slice(startOf(props), startOf(props) + 10))?.[0],
    );
    return (
      <li className={props.className} id={props.id} value={number > 1 ? number : undefined}>
        {props.children}
      </li>
    );
  },
  a: ({ href, children }) =>
    href && /^(https?|mailto):/i.test(href) ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      <span>{children}</span>
    ),
  // An image would make each reader's browser fetch an address of the author's choosing.
  img: ({ alt }) => <em>{t("image", { alt: alt ?? "" })}</em>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
});

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <Typography className="markdown wraps">
      {text.trim() ? (
        <Rendered remarkPlugins={plugins} components={componentsFor(text)}>
          {text}
        </Rendered>
      ) : (
        <Text c="dimmed">{t("empty")}</Text>
      )}
    </Typography>
  );
});
