import { useParams } from "react-router";
import { useResult } from "../api/queries.ts";
import { LockBadge } from "../parts/LockBadge.tsx";
import { Page } from "../parts/Page.tsx";
import { Loaded } from "../parts/states.tsx";

export function DocumentPage() {
  const { id = "" } = useParams();
  return (
    <Loaded query={useResult("documents.get", { id })}>
      {({ name, lock }) => <Page title={name}>{lock && <LockBadge lock={lock} />}</Page>}
    </Loaded>
  );
}
