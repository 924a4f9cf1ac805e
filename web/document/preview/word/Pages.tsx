import { useElementSize } from "@mantine/hooks";
import { useEffect, useEffectEvent, useState } from "react";
import type { WordReading } from "../../../../client/protocol/reading.ts";
import { Loading } from "../../../parts/states.tsx";
import marks from "../marks.css?inline";
import { t } from "../strings.ts";
import pageStyles from "./pages.css?inline";
import { finish, paint } from "./paint.ts";

/** In less room than this, A4 would shrink to under three quarters of its size. */
const NARROW = 600;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const BLANK_PAGE = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<style>${marks}${pageStyles}</style>`;

export interface WordFile {
  name: string;
  bytes: Uint8Array;
  reading: WordReading;
}

/** How a painting went: it failed, or lacks these passages and has this many marked gaps. */
export type Outcome = { failed: true } | { failed: false; missing: string[]; gaps: number };

interface Props extends WordFile {
  zoom: number;
  onPainted: (outcome: Outcome) => void;
}

/**
 * The frame may run no script and fetch nothing, whatever the file holds. It shares this origin
 * only so that this page can fill and measure it.
 */
export function Pages({ name, bytes, reading, zoom, onPainted }: Props) {
  const [frame, setFrame] = useState<Document | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const { ref, width: room } = useElementSize();
  const reflowed = room > 0 && room < NARROW;
  const report = useEffectEvent(onPainted);

  useEffect(() => {
    if (!frame) return;
    let current = true;
    const sizes = new ResizeObserver(() => {
      const pages = frame.querySelector<HTMLElement>(".pages");
      if (pages?.offsetWidth) setSize({ width: pages.offsetWidth, height: pages.offsetHeight });
    });
    async function show(body: HTMLElement) {
      const pages = await paint(bytes, reading);
      if (!current) return;
      body.replaceChildren(pages);
      const missing = finish(pages, reading);
      setSize({ width: pages.offsetWidth, height: pages.offsetHeight });
      sizes.observe(pages);
      report({ failed: false, missing, gaps: pages.querySelectorAll(".gap").length });
    }
    show(frame.body).catch(() => current && report({ failed: true }));
    return () => {
      current = false;
      sizes.disconnect();
    };
  }, [frame, bytes, reading]);

  useEffect(() => void frame?.body.classList.toggle("reflowed", reflowed), [frame, reflowed]);

  const width = reflowed ? room / zoom : size.width;
  const scale = zoom * (reflowed || !width ? 1 : Math.min(1, room / width));
  return (
    <div className="desk">
      <div ref={ref}>
        {size.height === 0 && <Loading />}
        <div className="docx-room" style={{ width: width * scale, height: size.height * scale }}>
          <iframe
            title={t("previewOf", { name })}
            sandbox="allow-same-origin"
            srcDoc={BLANK_PAGE}
            style={{
              width: width || NARROW,
              height: size.height || 1,
              transform: `scale(${scale})`,
            }}
            onLoad={(event) => setFrame(event.currentTarget.contentDocument)}
          />
        </div>
      </div>
    </div>
  );
}
