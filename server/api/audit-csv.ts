import { wordingIn } from "../../client/protocol/event-wording.ts";
import { headings, kinds } from "../../client/protocol/event-words.ts";
import { appOfUser } from "../../client/protocol/guest.ts";
import type { Language, NamedEvent } from "../../client/protocol/index.ts";
import { row, text } from "../spreadsheet.ts";

type Columns = Record<keyof typeof headings, (event: NamedEvent) => unknown>;

const kindOf = ({ turn, kind }: NamedEvent) => (turn ? "turn" : kind);

export async function* auditCsv(
  events: AsyncIterable<NamedEvent>,
  { timeZone, language }: { timeZone: string; language?: Language },
) {
  // Sweden writes times as 2026-12-25 16:30:00, which Excel reads in any locale.
  const clock = new Intl.DateTimeFormat("sv-SE", {
    timeZone,
    dateStyle: "short",
    timeStyle: "medium",
  });
  const { say, nameOf, whatHappened, whatChanged, reasonOf } = wordingIn(language ?? "en");

  function kindInWords(event: NamedEvent) {
    const kind = kindOf(event);
    return kind && say(kinds[kind]);
  }

  function changesOf({ changes = [], people = [] }: NamedEvent) {
    // Two people may share a name.
    const named = people.map(({ userId, userName }) => ({
      userId,
      userName: userName === userId ? userId : `${userName} (${userId})`,
    }));
    return text(changes.map((change) => whatChanged(change, named)).join("\n"));
  }

  // Programs count on the order, so a new column goes last.
  const columns: Columns = {
    // After a restore a revision has 16 digits, and Excel keeps 15 of a number.
    revision: (event) => text(String(event.revision)),
    time: (event) => clock.format(new Date(event.at)),
    event: language ? whatHappened : (event) => event.type,
    app: (event) => text(event.app),
    document: (event) => text(event.documentName ?? event.name),
    fileId: (event) => text(event.fileId),
    userId: (event) => text(event.userId),
    name: (event) => text(nameOf(event)),
    actorId: (event) => text(event.actor?.userId),
    actor: ({ actor }) => text(actor && nameOf(actor)),
    kind: language ? kindInWords : kindOf,
    version: (event) => event.version ?? event.versions?.join(" "),
    step: (event) => text(event.step),
    reason: (event) => text(language ? reasonOf(event) : event.reason),
    changes: changesOf,
    userOf: (event) => text(appOfUser(event)),
    for: (event) => text(event.for?.userId),
    to: (event) => text(event.to?.userId),
  };
  const heading = (name: keyof Columns) =>
    say(headings[name]) + (name === "time" ? ` (${timeZone})` : "");
  yield row((Object.keys(columns) as (keyof Columns)[]).map(heading), true);
  const cells = Object.values(columns);
  for await (const event of events) yield row(cells.map((cell) => cell(event)));
}
