import { newFirstPassword } from "../accounts/passwords.ts";
import { readPeopleCsv } from "../accounts/people-csv.ts";
import { planImport, storeImport } from "../accounts/people-import.ts";
import { invalid } from "../refusal.ts";
import { row, text } from "../spreadsheet.ts";
import { asAdmin, readAs, writeAs, type Handlers } from "./call.ts";

type Plan = Awaited<ReturnType<typeof planImport>>;

const HEADINGS = ["Username", "Full name", "Department", "Phone", "First password"];

export const importCommands: Handlers<"people.import"> = {
  "people.import": (call, { csv, preview, ...choices }) =>
    readAs(asAdmin, call, async ({ db }) => {
      const { people, ignoredColumns } = readPeopleCsv(csv);
      const summary = (plan: Plan) => ({
        rows: plan.map((step) => step.row),
        ignoredColumns,
        passwordCount: plan.filter((step) => step.getsPassword).length,
        passwordsCsv: null,
      });
      if (preview) return summary(await planImport(db, people, choices));
      const bad = people.find((person) => person.problem);
      if (bad) return invalid("csv", `row ${bad.row}: ${String(bad.problem)}. Nobody was imported`);

      // One at a time and before the write, so that other commands go on meanwhile. Everyone gets
      // one, since only the write can tell who will need it.
      const made: Awaited<ReturnType<typeof newFirstPassword>>[] = [];
      while (choices.passwords !== "none" && made.length < people.length) {
        made.push(await newFirstPassword());
      }
      const steps = await writeAs(asAdmin, call, async (write, actor) => {
        const steps = (await planImport(write.db, people, choices)).map((step, at) => {
          const first = step.getsPassword ? made[at] : undefined;
          return { ...step, password: first?.password, passwordHash: first?.hash };
        });
        await storeImport(write, steps, actor);
        return steps;
      });

      const lines = steps
        .filter((step) => step.password)
        .map(({ after: { id, name, department, phone }, password }) =>
          row([id, name, department, phone, password].map(text)),
        );
      const passwordsCsv = lines.length > 0 ? row(HEADINGS, true) + lines.join("") : null;
      return { ...summary(steps), passwordsCsv };
    }),
};
