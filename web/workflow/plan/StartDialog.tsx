import { Alert, List, NativeSelect, Text } from "@mantine/core";
import { useState } from "react";
import { CHOSEN, STARTER } from "../../../client/protocol/group-names.ts";
import type { Document, Someone } from "../../../client/protocol/index.ts";
import { notifyDone } from "../../api/notify.ts";
import { useCommand, useResult } from "../../api/queries.ts";
import { useSession } from "../../api/session.ts";
import { formatFacts } from "../../language/format.ts";
import { FormDialog } from "../../parts/FormDialog.tsx";
import { PeoplePicker } from "../../parts/PersonPicker.tsx";
import { Loaded } from "../../parts/states.tsx";
import { TwoLines } from "../../parts/TwoLines.tsx";
import { DraftsStay } from "../moves/LeftBehind.tsx";
import { Absent } from "../moves/Outcome.tsx";
import { t as shared } from "../strings.ts";
import { formatHandlers, type Plan, termsOf } from "../wording.ts";
import { Effects } from "./Effects.tsx";
import { t } from "./strings.ts";

const isOpen = ({ handlers }: Plan) => handlers.some(({ userId }) => userId === CHOSEN);

export function StartDialog({ document, onClose }: { document: Document; onClose: () => void }) {
  const { id, name, workflow } = document;
  const { userId, userName } = useSession().person;
  const me = { userId, userName };
  const query = useResult("routes.list", {});
  const suggested = useResult("documents.get", { id }).data?.suggestedRoute;
  const [picked, pick] = useState<string>();
  const routes = query.data?.routes ?? [];
  const route = routes.find((one) => one.name === (picked ?? suggested));
  const steps = route?.steps ?? [];

  // By name as well as place, so that a choice never slips to another step if the route changes.
  const keyOf = (step: Plan, at: number) => JSON.stringify([route?.name, at, step.name]);
  const [choices, setChoices] = useState<Record<string, Someone[]>>({});
  const chosen = steps.map((step, at) => (isOpen(step) && choices[keyOf(step, at)]) || []);
  const ready = route && steps.every((step, at) => !isOpen(step) || chosen[at]?.length);
  const setting = {
    id,
    route: route?.name,
    chosen: chosen.map((people) => people.map(({ userId }) => userId)),
  };
  const start = useCommand("steps.set", {
    showsError: true,
    onSuccess() {
      notifyDone(t("started"));
      onClose();
    },
  });

  function row(step: Plan, at: number) {
    const named = step.handlers
      .filter(({ userId }) => userId !== CHOSEN)
      .map((handler) => (handler.userId === STARTER ? me : handler));
    return (
      <List.Item key={at} mt={at && "xs"} styles={{ itemWrapper: { display: "block" } }}>
        <TwoLines below={formatFacts(formatHandlers(named), termsOf(step))}>{step.name}</TwoLines>
        {isOpen(step) && (
          <PeoplePicker
            withGroups
            label={t("whoHandles", { step: step.name })}
            value={chosen[at] ?? []}
            onChange={(people) => setChoices({ ...choices, [keyOf(step, at)]: people })}
          />
        )}
      </List.Item>
    );
  }

  return (
    <FormDialog
      title={t("startOf", { name })}
      action={t("start")}
      command={start}
      disabled={!ready}
      onSubmit={() => start.mutate(setting)}
      onClose={onClose}
    >
      <Loaded query={query}>
        {() =>
          routes.length === 0 ? (
            <Text size="sm">{t("noRoutes")}</Text>
          ) : (
            <NativeSelect
              label={shared("route")}
              description={t("fixed")}
              data={[
                { value: "", label: t("choose"), disabled: true },
                ...routes.map(({ name }) => ({
                  value: name,
                  label: name === suggested ? t("suggestedHere", { name }) : name,
                })),
              ]}
              value={route?.name ?? ""}
              onChange={(event) => pick(event.target.value)}
            />
          )
        }
      </Loaded>
      {route && (
        <>
          <List type="ordered" size="sm">
            {steps.map(row)}
          </List>
          <Absent among={steps.flatMap(({ handlers }) => handlers)} />
          {workflow && !start.isPending && <Alert color="yellow">{t("replaces")}</Alert>}
          <DraftsStay documentId={id} />
        </>
      )}
      {ready && <Effects document={document} setting={setting} />}
    </FormDialog>
  );
}
