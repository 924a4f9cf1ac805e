import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { refresh } from "../api/queries.ts";

interface Edit {
  /** What the field held when it was first touched. */
  seen: unknown;
  typed: unknown;
}

/** A list takes only what was added and removed here, so that a colleague's entries stand. */
function onto(latest: unknown, { seen, typed }: Edit) {
  if (!Array.isArray(latest) || !Array.isArray(seen) || !Array.isArray(typed)) return typed;
  const kept: unknown[] = latest.filter((item) => typed.includes(item) || !seen.includes(item));
  const added: unknown[] = typed.filter((item) => !seen.includes(item) && !kept.includes(item));
  return [...kept, ...added];
}

/** A form's fields over something that others may change. Those left untouched follow `current`. */
export function useEdits<Thing extends object>(current: Thing) {
  type Field = keyof Thing & string;
  const [edits, setEdits] = useState<Record<string, Edit>>({});
  const entries = Object.entries(edits);
  return {
    values: {
      ...current,
      ...Object.fromEntries(entries.map(([field, { typed }]) => [field, typed])),
    } as Thing,

    edit: <Name extends Field>(field: Name, typed: Thing[Name]) =>
      setEdits((all) => ({ ...all, [field]: { seen: current[field], ...all[field], typed } })),

    changesTo: (latest: Thing) =>
      Object.fromEntries(
        entries
          .filter(([, { seen, typed }]) => typed !== seen)
          .map(([field, edit]) => [field, onto(latest[field as Field], edit)]),
      ) as Partial<Thing>,

    /** Forgets the edits that this render knew. What was typed since goes on from them. */
    forget: () =>
      setEdits((all) =>
        Object.fromEntries(
          Object.entries(all)
            .filter(([field, edit]) => edit !== edits[field])
            .map(([field, { seen, typed }]) => [
              field,
              { seen: field in edits ? edits[field]?.typed : seen, typed },
            ]),
        ),
      ),
  };
}

export type Edits<Thing extends object> = ReturnType<typeof useEdits<Thing>>;

interface Saving<Thing> {
  /** The thing as it is now. Only a form with a list needs it. */
  read?: () => Promise<Thing | undefined>;
  write: (changes: Partial<Thing>, latest: Thing) => Promise<unknown>;
  onSuccess: () => void;
}

/** Sends only what was changed, so that a form that was left open undoes nobody's work. */
export function useSaveEdits<Thing extends object>(
  { values, changesTo, forget }: Edits<Thing>,
  { read, write, onSuccess }: Saving<Thing>,
) {
  return useMutation({
    async mutationFn() {
      try {
        const latest = (await read?.()) ?? values;
        await write(changesTo(latest), latest);
      } finally {
        await refresh();
      }
      forget();
    },
    onSuccess,
  });
}
