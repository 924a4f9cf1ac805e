// The long run: `npm run faults`. See docs/faults.md.
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { z } from "zod";
import { runWorkload } from "./run.ts";

const text = { type: "string" };
const { values } = parseArgs({
  options: {
    seed: text,
    faults: text,
    operations: text,
    database: text,
    careless: { type: "boolean" },
  },
});
const flags = z
  .object({
    seed: z.string().default(String(randomInt(1e9))),
    faults: z.coerce.number().int().default(200),
    operations: z.coerce.number().int().default(100_000),
    database: z.enum(["postgresql", "sqlite"]).optional(),
    careless: z.boolean().optional(),
  })
  .safeParse(values);
if (!flags.success) {
  console.error(z.prettifyError(flags.error));
  process.exit(2);
}
const { database, ...plan } = flags.data;

// Exiting, unlike dying of the signal, ends the processes that the run has frozen.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

for (const provider of database ? [database] : ["postgresql", "sqlite"]) {
  console.log(`${provider}, seed ${plan.seed}`);
  const { violations, ...figures } = await runWorkload({
    ...plan,
    provider,
    onProgress(faults, operations) {
      const time = new Date().toLocaleTimeString("en-GB");
      if (faults % 20 === 0) console.log(`  ${time}  ${faults} faults, ${operations} operations`);
    },
  });
  console.log({ ...figures, violations: violations.length });
  for (const { promise, detail } of violations.slice(0, 20)) console.log(`  ${promise}: ${detail}`);
  if (violations.length > 0) process.exitCode = 1;
}
