import type { ReactNode } from "react";
import type { Document, Result, Workflow } from "../../../client/protocol/index.ts";
import { useSession } from "../../api/session.ts";
import { nameFor } from "../../events/describe.ts";
import { formatNames, nameOf } from "../../events/name-of.ts";
import { formatExactTime, formatFacts } from "../../language/format.ts";
import { useNow } from "../../parts/Time.tsx";
import { t as shared } from "../strings.ts";
import { whyVoid } from "../wording.ts";
import classes from "./sheet.module.css";
import { t } from "./strings.ts";

export type Signed = Result<"steps.record">["signOffs"][number];

interface SignatureProps {
  signOff: Signed;
  step: string;
  current: number;
  remark?: string;
}

function Signature({ signOff, step, current, remark }: SignatureProps) {
  const { at, comment, version, sha256 } = signOff;
  // Two people may share a name.
  const accounts = [signOff.userId, signOff.for?.userId].filter(Boolean).join(" / ");
  return (
    <tbody>
      <tr>
        <th scope="rowgroup" rowSpan={2}>
          {step}
          {remark && <small>{remark}</small>}
        </th>
        <td>
          {nameFor(signOff)}
          <small>{accounts}</small>
        </td>
        <td>{formatExactTime(at)}</td>
        <td>{comment}</td>
      </tr>
      <tr>
        <td colSpan={3}>
          <small>
            {t(version === current ? "version" : "notCurrent", { version })} ·{" "}
            <span className={classes.digest}>
              SHA-256 <code>{sha256 ?? t("noDigest")}</code>
            </span>
          </small>
        </td>
      </tr>
    </tbody>
  );
}

function Signatures({ caption, children }: { caption: string; children: ReactNode }) {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th style={{ width: "20%" }}>{t("step")}</th>
          <th style={{ width: "21%" }}>{t("signer")}</th>
          <th style={{ width: "25%" }}>{t("time")}</th>
          <th>{shared("comment")}</th>
        </tr>
      </thead>
      {children}
    </table>
  );
}

function outcomeOf({ state, since, steps }: Workflow) {
  if (state === "running" || state === "returned") return t("notFinal", { state: shared(state) });
  const time = since && formatExactTime(since.at);
  if (state !== "finished") {
    return formatFacts(shared(state), since && nameOf(since), time, since?.comment);
  }
  const whole = steps.every((step) => step.state === "signed");
  return formatFacts(shared(state), time, whole ? null : t("withGaps"));
}

interface Props {
  document: Document;
  workflow: Workflow;
  record: Signed[];
}

/** 审批单. Every name on it but the starter's and those copied in comes from a stored sign-off. */
export function Sheet({ document: { id, name, version }, workflow, record }: Props) {
  const { person } = useSession();
  const now = useNow();
  const { steps, route, starter, cc } = workflow;
  const counts = ({ voidedAt, stepId }: Signed) =>
    !voidedAt && steps.some((step) => step.id === stepId);
  const others = record.filter((signOff) => !counts(signOff));
  const facts = [
    [t("file"), name],
    [t("id"), id],
    [t("current"), t("version", { version })],
    [shared("route"), route],
    [shared("starter"), nameOf(starter)],
    [shared("copiedIn"), formatNames(cc)],
    [t("outcome"), outcomeOf(workflow)],
  ].filter(([, value]) => value);

  function rowsOf({ id, name, state }: Workflow["steps"][number], index: number) {
    const step = `${index + 1}. ${name}`;
    const own = record.filter((signOff) => signOff.stepId === id && counts(signOff));
    const rows = own.map((signOff, at) => (
      <Signature
        key={`${id} ${at}`}
        {...{ signOff, step }}
        current={version}
        remark={signOff.step === name ? undefined : t("signedAs", signOff)}
      />
    ));
    if (state === "signed") return rows;
    const said =
      state === "ahead" ? t("notSigned") : shared(state === "current" ? "running" : state);
    return [
      ...rows,
      <tbody key={id}>
        <tr>
          <th scope="row">{step}</th>
          <td colSpan={3}>{said}</td>
        </tr>
      </tbody>,
    ];
  }

  return (
    <article className={classes.sheet}>
      <h1>{shared("sheet")}</h1>
      <table>
        <tbody>
          {facts.map(([label, value]) => (
            <tr key={label}>
              <th scope="row" style={{ width: "20%" }}>
                {label}
              </th>
              <td>{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Signatures caption={t("signOffs")}>{steps.flatMap(rowsOf)}</Signatures>
      {others.length > 0 && (
        <Signatures caption={t("others")}>
          {others.map((signOff, at) => (
            <Signature
              key={at}
              signOff={signOff}
              step={signOff.step}
              current={version}
              remark={whyVoid(signOff) ?? t("stepGone")}
            />
          ))}
        </Signatures>
      )}
      <small>
        {t("printed", {
          name: person.userName,
          time: formatExactTime(now),
          zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
        })}
      </small>
    </article>
  );
}
