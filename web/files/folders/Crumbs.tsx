import { Anchor } from "@mantine/core";
import { IconChevronRight, IconFolder } from "@tabler/icons-react";
import { Link } from "react-router";
import { folderPath } from "../../api/urls.ts";
import classes from "../files.module.css";
import { t } from "../strings.ts";
import { dropSpot } from "./drop-spots.ts";
import { addressOf, keyOf, type Place, top, useFolder, wayTo } from "./places.ts";

/** The places above what the page shows. */
export function Crumbs({ way, kept }: { way: Place[]; kept?: Parameters<typeof addressOf>[1] }) {
  return (
    <nav aria-label={t("path")} className={classes.crumbs}>
      {way.map((place) => (
        <span key={keyOf(place)} className={classes.crumb}>
          <Anchor
            component={Link}
            to={addressOf(place, kept)}
            size="sm"
            c="dimmed"
            truncate
            title={place.name}
            {...(!place.view && dropSpot(place))}
          >
            {place.name}
          </Anchor>
          <IconChevronRight size={14} aria-hidden />
        </span>
      ))}
    </nav>
  );
}

export function DocumentCrumbs({ folderId }: { folderId: string | null }) {
  const { data, error } = useFolder(folderId);
  return (
    <div style={{ marginBottom: "-0.5rem" }}>
      <Crumbs way={data && !error ? wayTo(data) : [top]} />
    </div>
  );
}

/** The folder that a row is in, for a list that spans folders. */
export function Where({ folderId }: { folderId: string }) {
  const { data, error } = useFolder(folderId);
  if (!data || error) return null;
  const names = [...data.path, data].map(({ name }) => name);
  const short = names.length > 3 ? [names[0], "…", ...names.slice(-2)] : names;
  return (
    <Anchor component={Link} to={folderPath(folderId)} inherit c="dimmed" title={names.join(" / ")}>
      <IconFolder size={13} aria-hidden style={{ verticalAlign: -2 }} /> {short.join(" / ")}
    </Anchor>
  );
}
