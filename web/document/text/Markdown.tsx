import { Text, Typography } from "@mantine/core";
import { memo } from "react";
import Rendered, { type Components } from "react-markdown";
import gfm from "remark-gfm";
import { t } from "./strings.ts";

const components: Components = {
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
};

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  return (
    <Typography className="markdown wraps">
      {text.trim() ? (
        <Rendered remarkPlugins={[gfm]} components={components}>
          {text}
        </Rendered>
      ) : (
        <Text c="dimmed">{t("empty")}</Text>
      )}
    </Typography>
  );
});
