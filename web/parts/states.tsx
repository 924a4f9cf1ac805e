import { Alert, Button, Center, EmptyState, Loader } from "@mantine/core";
import { IconAlertTriangle, IconSearch, IconWifiOff } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { isRefusal } from "../../client/errors.ts";
import { describeError } from "../api/refusals.ts";
import { t } from "./strings.ts";

export function Loading() {
  return (
    <Center py={64} role="status" aria-label={t("loading")}>
      <Loader />
    </Center>
  );
}

interface EmptyProps {
  icon: ReactNode;
  title: string;
  hint?: string;
  /** What one can do about it. */
  children?: ReactNode;
}

export function Empty({ icon, title, hint, children }: EmptyProps) {
  return (
    <EmptyState py={56} px="md" variant="light" icon={icon} title={title} description={hint}>
      {children && <EmptyState.Actions>{children}</EmptyState.Actions>}
    </EmptyState>
  );
}

export const NoMatch = () => <Empty icon={<IconSearch />} title={t("noMatch")} />;

export function Failed({ error, retry }: { error: unknown; retry: () => void }) {
  const state = isRefusal(error, "unavailable")
    ? { icon: <IconWifiOff />, title: t("offline"), hint: t("offlineHint") }
    : { icon: <IconAlertTriangle />, title: t("failed"), hint: describeError(error) };
  return (
    <div role="alert">
      <Empty {...state}>
        <Button variant="default" onClick={retry}>
          {t("tryAgain")}
        </Button>
      </Empty>
    </div>
  );
}

/** A query, or anything else that loads. */
export interface Loadable<Data = unknown> {
  data: Data | undefined;
  error: unknown;
  refetch: () => unknown;
}

interface LoadedProps<Data> {
  query: Loadable<Data>;
  children: (data: Data) => ReactNode;
}

/** A query's loading, error and offline states. What has loaded stays on screen while offline. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  const offline = isRefusal(query.error, "unavailable");
  if (query.data !== undefined && (!query.error || offline)) return children(query.data);
  if (query.error) return <Failed error={query.error} retry={() => void query.refetch()} />;
  return <Loading />;
}

/** Why a form was refused, or nothing. */
export function Refused({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertTriangle />} className="wraps">
      {describeError(error)}
    </Alert>
  );
}
