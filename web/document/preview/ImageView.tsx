import { toBase64 } from "@exodus/bytes/base64.js";
import { useMemo } from "react";
import { imageTypeOf } from "../kinds.ts";
import { Frame } from "./Frame.tsx";
import type { BytesProps } from "./view-props.ts";

export function ImageView({ name, bytes, onUnreadable }: BytesProps) {
  // A blob: address has this origin, so an SVG opened from it in a new tab could run script here.
  const src = useMemo(
    () => `data:${imageTypeOf(name) ?? ""};base64,${toBase64(bytes)}`,
    [name, bytes],
  );
  return (
    <Frame>
      <div className="desk">
        <img className="picture" src={src} alt={name} onError={() => onUnreadable(bytes)} />
      </div>
    </Frame>
  );
}
