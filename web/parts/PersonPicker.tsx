import { type ComboboxItem, MultiSelect, Select, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { groupIn } from "../../client/protocol/group-names.ts";
import type { Someone } from "../../client/protocol/index.ts";
import { limits } from "../../client/protocol/limits.ts";
import { useResult } from "../api/queries.ts";
import { describeError } from "../api/refusals.ts";
import { nameOf } from "../events/name-of.ts";
import { formatFacts } from "../language/format.ts";
import { t } from "./strings.ts";

interface Props<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  description?: string;
  required?: boolean;
  disabled?: boolean;
  /** Also offer disabled people, such as those who have left. Only an admin is shown them. */
  withDisabled?: boolean;
  /** Also offer groups and departments. */
  withGroups?: boolean;
  /** Offered before all else: those whom a route knows only when it starts. */
  roles?: Someone[];
  error?: string | false;
  maxValues?: number;
}

/** The server searches, since a company has more people than one page holds. */
function usePeopleSearch(
  chosen: Someone[],
  withDisabled = false,
  withGroups = false,
  roles: Someone[] = [],
) {
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim(), 150);
  const {
    data,
    error,
    isFetching: fetchingPeople,
  } = useResult("people.list", { search, limit: 30 }, { placeholderData: keepPreviousData });
  const groups = useResult(
    "groups.list",
    { search, limit: 10 },
    { placeholderData: keepPreviousData, enabled: withGroups },
  );
  const people = data?.people.filter((person) => withDisabled || !person.disabled) ?? [];
  const offered = (withGroups && groups.data?.groups) || [];
  const found = [...offered, ...people];
  const isFetching = fetchingPeople || groups.isFetching;
  const known = new Map([...roles, ...found, ...chosen].map((person) => [person.userId, person]));
  const matches = ({ value, label }: ComboboxItem) =>
    (search === typed.trim() && !isFetching && found.some(({ userId }) => userId === value)) ||
    `${label}\n${value}`.toLowerCase().includes(typed.trim().toLowerCase());
  const options = [...known.values()].map((one) => ({ value: one.userId, label: nameOf(one) }));
  function factsOf(id: string) {
    const isIt = ({ userId }: Someone) => userId === id;
    if (roles.some(isIt)) return "";
    if (groupIn(id)) return t("members", { count: offered.find(isIt)?.memberCount ?? 0 });
    return formatFacts(people.find(isIt)?.department, id);
  }
  return {
    known,
    field: {
      data: options,
      filter: () => options.filter(matches),
      searchable: true,
      searchValue: typed,
      onSearchChange: setTyped,
      placeholder: t(withGroups ? "findPersonOrGroup" : "findPerson"),
      nothingFoundMessage: error ? describeError(error) : t(isFetching ? "loading" : "nobodyFound"),
      // The department, or failing that the username, tells two people of one name apart.
      renderOption: ({ option }: { option: ComboboxItem }) => (
        <span className="wraps">
          {option.label}{" "}
          <Text span size="xs" opacity={0.8}>
            {factsOf(option.value)}
          </Text>
        </span>
      ),
    },
  };
}

export function PersonPicker({ value, onChange, withDisabled, ...rest }: Props<Someone | null>) {
  const { known, field } = usePeopleSearch(value ? [value] : [], withDisabled);
  return (
    <Select
      {...rest}
      {...field}
      clearable
      clearButtonProps={{ "aria-label": t("clearSearch") }}
      value={value?.userId ?? null}
      onChange={(userId) => onChange(known.get(userId ?? "") ?? null)}
    />
  );
}

export function PeoplePicker(props: Props<Someone[]>) {
  const { value, onChange, withDisabled, withGroups, roles, maxValues, ...rest } = props;
  const { known, field } = usePeopleSearch(value, withDisabled, withGroups, roles);
  const userIds = value.map(({ userId }) => userId);
  return (
    <MultiSelect
      {...rest}
      {...field}
      filter={() => field.filter().filter((option) => !userIds.includes(option.value))}
      maxValues={maxValues ?? limits.namedPeople}
      value={userIds}
      onChange={(chosen) => onChange(chosen.flatMap((userId) => known.get(userId) ?? []))}
    />
  );
}
