import { Badge } from "@mantine/core";
import type { Grant, Result } from "../../client/protocol/index.ts";
import { nameOf } from "../events/name-of.ts";
import { formatFacts } from "../language/format.ts";
import { t } from "./strings.ts";

export function whom(grant: Grant) {
  if (grant.userId === "admins:") return t("admins");
  return grant.userId === "everyone:" ? t("everyone") : nameOf(grant);
}

export const because = ({ reasons }: Grant, from: Result<"access.explain">["inheritedFrom"]) =>
  formatFacts(
    ...reasons.map((reason) =>
      reason === "inherited" && from ? t("inheritedFrom", from) : t(reason),
    ),
  );

export const RightBadge = ({ may }: Pick<Grant, "may">) => (
  <Badge color={may.manage ? "pine" : may.edit ? "blue" : "gray"} style={{ flex: "none" }}>
    {t(may.manage ? "mayManage" : may.edit ? "mayEdit" : "mayRead")}
  </Badge>
);
