import { useState } from "react";
import { useLocation, useNavigate } from "react-router";

type Values = Record<string, string | undefined>;

const valuesOf = ({ search }: { search: string }): Values =>
  Object.fromEntries(new URLSearchParams(search));

/** A list's search, sort and filters, kept in the address so that Back and a reload find them. */
export function useAddress() {
  const location = useLocation();
  const navigate = useNavigate();
  // The router answers a render late, by when a field would have lost what was half typed.
  const [ahead, setAhead] = useState<{ of: unknown; values: Values }>();
  const values = ahead?.of === location ? ahead.values : valuesOf(location);

  /** A blank value leaves the address. Back undoes a change, but not each letter of one. */
  function change(changes: Values) {
    // Another control may have changed it since this one was drawn.
    const next = { ...valuesOf(window.location), ...changes };
    const retyped = ["search", "from", "to"].some((name) => values[name] && changes[name]);
    setAhead({ of: location, values: next });
    void navigate({ search: toSearch(next) }, { replace: retyped });
  }
  return [values, change] as const;
}

export function toSearch(values: Values) {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : "";
}

/** Anyone can type an address. */
export const oneOf = <Choice extends string>(choices: readonly Choice[], value?: string) =>
  choices.find((choice) => choice === value);

/** The start of a day that a date field gave, or of a later one. */
export function localMidnight(day: string | undefined, daysLater: number) {
  const date = new Date(`${day ?? ""}T00:00`);
  date.setDate(date.getDate() + daysLater);
  // Invalid while the field is blank or half typed.
  return date.getFullYear() > 1970 && date.getFullYear() < 9999 ? date.toISOString() : undefined;
}
