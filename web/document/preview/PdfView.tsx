import { useDebouncedValue, useElementSize, useIntersection } from "@mantine/hooks";
import * as pdfjs from "pdfjs-dist/legacy/build/pdf.mjs";
import workerSrc from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import { useEffect, useRef, useState } from "react";
import { Loading } from "../../parts/states.tsx";
import { Frame } from "./Frame.tsx";
import type { BytesProps } from "./view-props.ts";
import { t } from "./strings.ts";

pdfjs.GlobalWorkerOptions.workerSrc = workerSrc;

/** The build copies these from pdf.js, since a Chinese PDF often names a font and embeds none. */
const resource = (folder: string) => new URL(`pdfjs/${folder}/`, document.baseURI).href;
const A4 = 210 / 297;
/** An iPhone leaves a canvas of over 16 million pixels blank. An A4 page this wide has 14.5. */
const WIDEST_CANVAS = 3200;

interface PageProps {
  pdf: pdfjs.PDFDocumentProxy;
  number: number;
  width: number;
}

/** Drawn only while it is on screen or nearly, so that a long scan does not fill the memory. */
function PdfPage({ pdf, number, width }: PageProps) {
  const { ref, entry } = useIntersection({ rootMargin: "100% 0px" });
  const layers = useRef<HTMLDivElement>(null);
  const [aspectRatio, setAspectRatio] = useState(A4);
  const near = entry?.isIntersecting;

  useEffect(() => {
    const parent = layers.current;
    if (!near || !parent || !width) return;
    const shown = new AbortController();
    async function draw(into: HTMLElement) {
      const page = await pdf.getPage(number);
      shown.signal.throwIfAborted();
      const natural = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: width / natural.width });
      const density = Math.min(Math.max(2, devicePixelRatio), WIDEST_CANVAS / width);
      const sharp = viewport.clone({ scale: viewport.scale * density });
      const size = { width: sharp.width, height: sharp.height };
      const canvas = Object.assign(document.createElement("canvas"), size);
      const container = Object.assign(document.createElement("div"), { className: "pdf-text" });
      container.style.setProperty("--total-scale-factor", `${viewport.scale * viewport.userUnit}`);
      into.replaceChildren(canvas, container);
      setAspectRatio(natural.width / natural.height);
      const drawing = page.render({ canvas, viewport: sharp });
      shown.signal.addEventListener("abort", () => drawing.cancel());
      await drawing.promise;
      const textContentSource = page.streamTextContent();
      await new pdfjs.TextLayer({ textContentSource, container, viewport }).render();
      page.cleanup();
    }
    draw(parent).catch(() => {
      if (!shown.signal.aborted) parent.replaceChildren(t("pageUnreadable"));
    });
    return () => {
      shown.abort();
      parent.replaceChildren();
    };
  }, [pdf, number, width, near]);

  const label = t("page", { number, pages: pdf.numPages });
  return (
    <div ref={ref} className="pdf-page" role="group" aria-label={label} style={{ aspectRatio }}>
      <div ref={layers} />
    </div>
  );
}

export function PdfView({ bytes, onUnreadable }: BytesProps) {
  const [pdf, setPdf] = useState<pdfjs.PDFDocumentProxy>();
  const { ref, width: room } = useElementSize();
  const [width] = useDebouncedValue(room, 100);

  useEffect(() => {
    const task = pdfjs.getDocument({
      // The worker takes the buffer away.
      data: bytes.slice(),
      cMapUrl: resource("cmaps"),
      standardFontDataUrl: resource("standard_fonts"),
      wasmUrl: resource("wasm"),
      isEvalSupported: false,
    });
    task.promise.then(setPdf, () => task.destroyed || onUnreadable(bytes));
    return () => void task.destroy();
  }, [bytes, onUnreadable]);

  return (
    <Frame>
      <div className="desk">
        <div ref={ref} className="pdf-pages">
          {!pdf && <Loading />}
          {pdf &&
            Array.from({ length: pdf.numPages }, (_, at) => (
              <PdfPage key={at} pdf={pdf} number={at + 1} width={width} />
            ))}
        </div>
      </div>
    </Frame>
  );
}
