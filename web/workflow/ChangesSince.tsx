import { Anchor } from "@mantine/core";
import { Link } from "react-router";
import type { Document } from "../../client/protocol/index.ts";
import { comparePath } from "../api/urls.ts";
import { t } from "./strings.ts";

interface Props {
  document: Document;
  version: number;
  onLook?: () => void;
}

/** A link, within a sentence, that compares a version with the current one. */
export function ChangesSince({ document, version, onLook }: Props) {
  return (
    <Anchor
      component={Link}
      to={comparePath(document.id, version)}
      inherit
      underline="always"
      display="inline-block"
      onClick={onLook}
    >
      {t("whatChanged")}
    </Anchor>
  );
}
