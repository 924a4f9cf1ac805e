import { Button } from "@mantine/core";
import { IconClock, IconFiles, IconFolder, IconSearch, IconUsers } from "@tabler/icons-react";
import { Link } from "react-router";
import { useAddress } from "../../parts/address.ts";
import { Empty } from "../../parts/states.tsx";
import { t as parts } from "../../parts/strings.ts";
import { isSearching } from "../../search/address.ts";
import { addressOf, type Place, viewOf } from "../folders/places.ts";
import { t } from "../strings.ts";
import { noFilters } from "./Filters.tsx";

/** Why a place shows no rows, and what to do about it. */
export function Nothing(props: { place: Place; filtered: boolean; mayAdd: boolean }) {
  const { place, filtered, mayAdd } = props;
  const [address, change] = useAddress();
  if (filtered || isSearching(address)) {
    return (
      <Empty icon={<IconSearch />} title={parts("noMatch")}>
        {filtered && (
          <>
            <Button variant="default" onClick={() => change(noFilters)}>
              {t("clearFilters")}
            </Button>
            {!isSearching(address) && place.view !== "all" && (
              <Button
                variant="default"
                component={Link}
                to={addressOf(viewOf("all"), { ...address, view: "all" })}
              >
                {t("lookEverywhere")}
              </Button>
            )}
          </>
        )}
      </Empty>
    );
  }
  if (place.view === "shared")
    return <Empty icon={<IconUsers />} title={t("noShared")} hint={t("noSharedHint")} />;
  if (place.view === "recent")
    return <Empty icon={<IconClock />} title={t("noRecent")} hint={t("noRecentHint")} />;
  return (
    <Empty
      icon={place.id ? <IconFolder /> : <IconFiles />}
      title={t(place.id ? "emptyFolder" : "noFiles")}
      hint={mayAdd ? t("noFilesHint") : undefined}
    />
  );
}
