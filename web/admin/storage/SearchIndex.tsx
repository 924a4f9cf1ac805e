import { Anchor, Button, Group, Paper, Text, Title } from "@mantine/core";
import { Link } from "react-router";
import { useCommand, useResult } from "../../api/queries.ts";
import { locale } from "../../language/language.ts";
import { causeOf, t as search } from "../../search/strings.ts";
import { t } from "./strings.ts";

export function SearchIndex() {
  const { data } = useResult(
    "search.status",
    {},
    {
      refetchInterval: ({ state }) =>
        state.data?.catchingUp || state.data?.counts?.waiting ? 2000 : false,
    },
  );
  const rebuild = useCommand("search.rebuild");
  if (!data?.counts) return null;
  const { searchable, waiting, notSearchable } = data.counts;
  const rows = [
    { key: "searchable", count: searchable, name: t("searchable") },
    { key: "waiting", count: waiting, name: t("toBeRead") },
    ...notSearchable.map(({ cause, count }) => ({
      key: cause,
      count,
      name: (
        <Anchor component={Link} to={`/?unsearchable=${cause}`} inherit>
          {search("notSearchable", { cause: causeOf(cause) })}
        </Anchor>
      ),
    })),
  ];
  return (
    <Paper withBorder p="md" pb="xs" component="section" aria-label={t("index")}>
      <Group justify="space-between">
        <Title order={2} size="h3">
          {t("index")}
        </Title>
        <Button
          variant="default"
          loading={rebuild.isPending}
          disabled={data.catchingUp}
          onClick={() => rebuild.mutate({})}
        >
          {t(data.catchingUp ? "reading" : "rebuild")}
        </Button>
      </Group>
      <ul className="rows wraps">
        {rows.map(({ key, name, count }) => (
          <Group key={key} component="li" justify="space-between" wrap="nowrap">
            <Text size="sm">{name}</Text>
            <Text size="sm" fw={600}>
              {count.toLocaleString(locale)}
            </Text>
          </Group>
        ))}
      </ul>
    </Paper>
  );
}
