import { expect, test, vi } from "vitest";
import { noSweep, openSite } from "../../e2e/support/vitest.ts";

test("a command is never judged by a reading of the clock from before it came", async () => {
  const site = await openSite(noSweep);
  const { journal, locks } = site.core;
  const judgedAt = (fileId) => locks.submit({ space: "crm", fileId }, () => (file) => file.now);
  const write = journal.write.bind(journal);
  let late;
  // The node stalls for a minute just after it has read the clock, and a command comes meanwhile.
  vi.spyOn(journal, "write").mockImplementationOnce((work, load) =>
    write((...begun) => {
      site.skipTime(60_000);
      late = judgedAt("late");
      return work(...begun);
    }, load),
  );

  const early = await judgedAt("early");

  expect(await late).toBeGreaterThanOrEqual(early + 60_000);
});
