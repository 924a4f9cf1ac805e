import type { NamedEvent } from "../../client/protocol/index.ts";
import { row, text } from "../spreadsheet.ts";

export async function* auditCsv(
  events: AsyncIterable<NamedEvent>,
  { timeZone }: { timeZone: string },
) {
  // Sweden writes times as 2026-12-25 16:30:00, which Excel reads in any locale.
  const clock = new Intl.DateTimeFormat("sv-SE", {
    timeZone,
    dateStyle: "short",
    timeStyle: "medium",
  });
  const columns: Record<string, (event: NamedEvent) => unknown> = {
    // After a restore a revision has 16 digits, and Excel keeps 15 of a number.
    Revision: (event) => text(String(event.revision)),
    [`Time (${timeZone})`]: (event) => clock.format(new Date(event.at)),
    Event: (event) => event.type,
    App: (event) => text(event.app),
    Document: (event) => text(event.documentName ?? event.name),
    "File ID": (event) => text(event.fileId),
    "User ID": (event) => text(event.userId),
    Name: (event) => text(event.userName),
    "Actor ID": (event) => text(event.actor?.userId),
    Actor: (event) => text(event.actor?.userName),
    Kind: (event) => (event.turn ? "turn" : event.kind),
    Version: (event) => event.version,
    Step: (event) => text(event.step),
    Reason: (event) => text(event.reason),
  };
  yield row(Object.keys(columns), true);
  const cells = Object.values(columns);
  for await (const event of events) yield row(cells.map((cell) => cell(event)));
}
