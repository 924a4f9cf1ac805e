import { Alert, List } from "@mantine/core";
import { keepPreviousData } from "@tanstack/react-query";
import type { Body, Lock } from "../../client/protocol/index.ts";
import { useResult } from "../api/queries.ts";
import { formatFacts } from "../language/format.ts";
import { t } from "./strings.ts";

const SHOWN = 5;

export const lossOf = ({ kind, turn, userName: name }: Pick<Lock, "kind" | "turn" | "userName">) =>
  t(kind === "checkout" && !turn ? "checkOutEnds" : "holderLoses", { name });

/** What saving would take away. The server judges, since only it knows who is in a group. */
export function Losses({ plan }: { plan: Body<"access.preview"> }) {
  const { data } = useResult("access.preview", plan, {
    placeholderData: keepPreviousData,
    refetchInterval: 5000,
    gcTime: 0,
  });
  if (!data) return null;
  const { locks, you } = data;
  const only = plan.documentIds?.length === 1 && !plan.folderIds?.length ? locks[0] : undefined;
  return (
    <>
      {only ? (
        <Alert color="yellow">{lossOf(only)}</Alert>
      ) : (
        locks.length > 0 && (
          <Alert color="yellow">
            {t("locksEnd")}
            <List size="sm" mt={4}>
              {locks.slice(0, SHOWN).map(({ fileId, name, userName }) => (
                <List.Item key={fileId}>{formatFacts(name, userName)}</List.Item>
              ))}
            </List>
            {locks.length > SHOWN && t("andMore", { count: locks.length - SHOWN })}
          </Alert>
        )
      )}
      {!you.manage && <Alert color="red">{t(you.read ? "noLongerManager" : "lockedOut")}</Alert>}
    </>
  );
}
