import { ActionIcon, Button, Group, Stack, Title } from "@mantine/core";
import { IconFilter, IconFolderOff, IconListTree } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { isRefusal } from "../../client/errors.ts";
import type { Folder } from "../../client/protocol/index.ts";
import { oneOf, toSearch, useAddress } from "../parts/address.ts";
import { RowMenu } from "../parts/DataTable.tsx";
import { SearchBox } from "../parts/SearchBox.tsx";
import { Empty } from "../parts/states.tsx";
import { t as shell } from "../shell/strings.ts";
import { usePageTitle } from "../shell/title.ts";
import { Adding } from "./browse/Adding.tsx";
import classes from "./browse/browse.module.css";
import { Filters, filtersOf } from "./browse/Filters.tsx";
import { Listing } from "./browse/Listing.tsx";
import { Nothing } from "./browse/Nothing.tsx";
import { ReadersItems } from "./FileActions.tsx";
import { Crumbs } from "./folders/Crumbs.tsx";
import {
  addressOf,
  keyOf,
  type Place,
  top,
  useFolder,
  viewOf,
  views,
  wayTo,
} from "./folders/places.ts";
import { Tree } from "./folders/Tree.tsx";
import { t } from "./strings.ts";
import type { Lists } from "./useItemRows.ts";
import { useManaging } from "./useManaging.tsx";
import { useWatching } from "./useWatching.tsx";

const roots = [viewOf("recent"), viewOf("shared"), viewOf("all"), top];

/** A search covers every folder, wherever it was typed. */
function listsOf({ id, view }: Place, search: string): Lists {
  if (search) return { documents: { search }, folders: { view: "all", search } };
  if (view) return { documents: { view }, folders: view === "shared" ? { view } : undefined };
  return { documents: id ? { folderId: id } : { view: "top" }, folders: { parentId: id } };
}

function FolderMenu({ folder, onDeleted }: { folder: Folder; onDeleted?: () => void }) {
  const { items, dialog } = useManaging([folder], onDeleted);
  const watching = useWatching(folder);
  return (
    <>
      <RowMenu name={folder.name}>
        <ReadersItems item={folder} />
        {watching.items}
        {items}
      </RowMenu>
      {dialog}
      {watching.dialog}
    </>
  );
}

function NoFolder() {
  return (
    <Empty icon={<IconFolderOff />} title={t("noFolder")} hint={t("noFolderHint")}>
      <Button component={Link} to="/" variant="default">
        {shell("toFiles")}
      </Button>
    </Empty>
  );
}

export function FilesPage() {
  const { folderId } = useParams();
  const [address, change] = useAddress();
  const navigate = useNavigate();
  const { search = "", sort, order } = address;
  const kept = { sort, order };

  const { data, error } = useFolder(folderId);
  const missing = isRefusal(error, "not_found", "invalid") || Boolean(data?.deletedAt);
  const folder = missing ? undefined : data;
  const place: Place = folderId
    ? { id: folderId, name: folder?.name ?? "" }
    : viewOf(oneOf(views, address.view));
  const way = folder ? wayTo(folder) : folderId ? [top, place] : [place];
  const title = search ? t("results") : missing ? t("noFolder") : place.name;
  usePageTitle(title || top.name);
  const placeKey = keyOf(place);
  useEffect(() => {
    scrollTo(0, 0);
  }, [placeKey]);

  // On a narrow screen each of these waits behind its button.
  const [shown, setShown] = useState<"tree" | "filters">();
  const toggle = (panel: "tree" | "filters", label: string, marked = false) => ({
    size: 36,
    variant: shown === panel || marked ? "light" : "default",
    "aria-label": label,
    "aria-pressed": shown === panel,
    onClick: () => setShown(shown === panel ? undefined : panel),
  });
  function goTo(to: Place) {
    setShown(undefined);
    void navigate(addressOf(to, kept));
  }
  // Until a folder is described, its way would lead straight to the top.
  const above = folderId && !folder && !missing ? undefined : way.at(-2);
  const goUp = above && (() => goTo(above));

  const filters = filtersOf(address);
  const filtered = Object.values(filters).some(Boolean);
  const lists = listsOf(place, search);
  const here = search || place.view ? undefined : place;
  const mayAdd = here !== undefined && (!folderId || folder?.may.edit === true);
  const usualSort = here || place.view === "shared" ? "name" : "changed";

  return (
    <Stack className={classes.page} gap="sm">
      <div>
        <Crumbs way={search ? way.filter(({ name }) => name) : way.slice(0, -1)} kept={kept} />
        <Group gap={4} wrap="nowrap" mih={36}>
          <Title order={1} className="wraps" fz={{ base: "lg", sm: "h1" }}>
            {title}
          </Title>
          {folder && !search && <FolderMenu key={folder.id} folder={folder} onDeleted={goUp} />}
          <Adding here={mayAdd ? here : undefined} />
        </Group>
      </div>
      <div className={classes.panes} data-shown={shown}>
        <div className={classes.tools}>
          <ActionIcon className={classes.treeButton} {...toggle("tree", t("folders"))}>
            <IconListTree size={18} />
          </ActionIcon>
          <SearchBox label={t("search")} value={search} onSearch={(search) => change({ search })} />
          <ActionIcon className={classes.narrowOnly} {...toggle("filters", t("filters"), filtered)}>
            <IconFilter size={18} />
          </ActionIcon>
          <div className={classes.filters}>
            <Filters usualSort={usualSort} />
          </div>
        </div>
        <div className={classes.side}>
          <Tree roots={roots} way={search ? [] : way} onChoose={goTo} />
        </div>
        <Stack className={classes.main} gap="sm">
          {missing && !search ? (
            <NoFolder />
          ) : (
            <Listing
              label={shell("files")}
              documents={{ ...lists.documents, ...filters }}
              // The filters say nothing of a folder.
              folders={filtered ? undefined : lists.folders}
              {...{ usualSort, here }}
              kept={toSearch(kept)}
              empty={<Nothing {...{ place, filtered, mayAdd }} />}
              onUp={goUp}
            />
          )}
        </Stack>
      </div>
    </Stack>
  );
}
