import { Anchor, Text, ThemeIcon, VisuallyHidden } from "@mantine/core";
import { IconCheck, IconMinus, IconQuestionMark, IconX } from "@tabler/icons-react";
import { useState } from "react";
import type { Document, SignOff, Workflow } from "../../../client/protocol/index.ts";
import { nameFor } from "../../events/describe.ts";
import { formatFacts } from "../../language/format.ts";
import { Time } from "../../parts/Time.tsx";
import { ChangesSince } from "../ChangesSince.tsx";
import { t as onSheet } from "../sheet/strings.ts";
import { t } from "../strings.ts";
import { formatHandlers, termsOf, whyVoid } from "../wording.ts";
import classes from "./StepsBar.module.css";

type Step = Workflow["steps"][number];

const SIGN_OFFS_SHOWN = 4;

/** Only a step that somebody signed gets the tick. */
const looks = {
  signed: { variant: "light", Icon: IconCheck },
  skipped: { variant: "default", Icon: IconMinus },
  unrecorded: { variant: "default", Icon: IconQuestionMark },
  stopped: { variant: "light", Icon: IconX },
  current: { variant: "filled", Icon: undefined },
  ahead: { variant: "default", Icon: undefined },
} satisfies Record<Step["state"], unknown>;

interface Place {
  document: Document;
  /** The step's name today. */
  name: string;
}

function Signature({ document, name, signOff }: Place & { signOff: SignOff }) {
  const { at, version, comment } = signOff;
  const voided = whyVoid(signOff);
  return (
    <Text component="div" size="xs" c={voided ? "dimmed" : undefined}>
      <Text span inherit td={voided ? "line-through" : undefined}>
        <b style={{ fontWeight: 600 }}>{nameFor(signOff)}</b> · <Time at={at} />
      </Text>
      {signOff.step !== name && <div>{onSheet("signedAs", signOff)}</div>}
      {voided ? (
        <div>{voided}</div>
      ) : (
        <>
          {comment && <div className={classes.comment}>{comment}</div>}
          {version !== document.version && (
            <Text component="div" inherit c="var(--mantine-color-yellow-text)">
              {t("signedOn", { version })} · <ChangesSince document={document} version={version} />
            </Text>
          )}
        </>
      )}
    </Text>
  );
}

function Signatures({ signOffs, ...place }: Place & { signOffs: SignOff[] }) {
  const [all, setAll] = useState(false);
  const more = all ? 0 : Math.max(0, signOffs.length - SIGN_OFFS_SHOWN);
  return (
    <>
      {more > 0 && (
        <Anchor component="button" size="xs" onClick={() => setAll(true)}>
          {t("earlier", { more })}
        </Anchor>
      )}
      {signOffs.map(
        (signOff, at) => at >= more && <Signature key={at} {...place} signOff={signOff} />,
      )}
    </>
  );
}

/** A step that is behind names no handlers: they may not be the ones who signed. */
function outlookOf({ state, handlers }: Step, { waitingFor }: Workflow) {
  if (state === "current") return t("waitingFor", { names: formatHandlers(waitingFor) });
  if (state === "ahead") return formatHandlers(handlers);
  return t(state);
}

export function Steps({ document, workflow }: { document: Document; workflow: Workflow }) {
  return (
    <ol className={`${classes.steps} wraps`}>
      {workflow.steps.map((step, index) => {
        const { id, name, state, signOffs } = step;
        const { variant, Icon } = looks[state];
        const current = state === "current";
        const terms = current || state === "ahead" ? termsOf(step) : null;
        return (
          <li key={id} className={classes.step} aria-current={current ? "step" : undefined}>
            <ThemeIcon
              aria-hidden
              radius="xl"
              fz="sm"
              fw={600}
              variant={variant}
              color={state === "stopped" ? "red" : undefined}
            >
              {Icon ? <Icon size={16} /> : index + 1}
            </ThemeIcon>
            <Text size="sm" fw={current ? 600 : 400} className={classes.name}>
              {name}
              {state === "signed" && <VisuallyHidden> ({t("signed")})</VisuallyHidden>}
            </Text>
            <div className={classes.below}>
              <Signatures document={document} name={name} signOffs={signOffs} />
              {state !== "signed" && (
                <Text size="xs" c="dimmed">
                  {formatFacts(outlookOf(step, workflow), terms)}
                </Text>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
