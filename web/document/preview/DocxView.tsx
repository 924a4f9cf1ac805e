import { useElementSize } from "@mantine/hooks";
import { renderAsync } from "docx-preview";
import { useEffect, useState } from "react";
import { Loading } from "../../parts/states.tsx";
import { Frame } from "./Frame.tsx";
import type { BytesProps } from "./view-props.ts";
import { t } from "./strings.ts";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const BLANK_PAGE = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>
  html { overflow: hidden }
  body { margin: 0; width: max-content }
  body > div > section.docx { margin: 0 auto 16px; background: white; color: black }
  body > div > section.docx:last-child { margin-bottom: 0 }
  iframe { width: 100%; height: 60em; border: 0 }
</style>`;

/**
 * The frame may run no script and fetch nothing, whatever the file holds. It shares this origin
 * only so that this page can fill and measure it.
 */
export function DocxView({ name, bytes, onUnreadable }: BytesProps) {
  const [page, setPage] = useState<Document | null>(null);
  const [size, setSize] = useState<{ width: number; height: number }>();
  const { ref, width: room } = useElementSize();

  useEffect(() => {
    if (!page) return;
    let current = true;
    const content = page.createElement("div");
    renderAsync(bytes, content, undefined, { inWrapper: false, useBase64URL: true }).then(
      () => {
        if (!current) return;
        for (const link of content.querySelectorAll("a")) link.removeAttribute("href");
        page.body.replaceChildren(content);
      },
      () => current && onUnreadable(bytes),
    );
    const sizes = new ResizeObserver(() => {
      setSize({ width: content.offsetWidth, height: content.offsetHeight });
    });
    sizes.observe(content);
    return () => {
      current = false;
      sizes.disconnect();
    };
  }, [page, bytes, onUnreadable]);

  const scale = size?.width ? Math.min(1, room / size.width) : 0;
  return (
    <Frame>
      <div className="desk">
        {scale === 0 && <Loading />}
        <div ref={ref} className="docx-room" style={{ height: (size?.height ?? 0) * scale }}>
          <iframe
            title={t("previewOf", { name })}
            sandbox="allow-same-origin"
            srcDoc={BLANK_PAGE}
            style={{ ...size, transform: `scale(${scale || 1})` }}
            onLoad={(event) => setPage(event.currentTarget.contentDocument)}
          />
        </div>
      </div>
    </Frame>
  );
}
