import {
  IconChevronRight,
  IconClock,
  IconDots,
  IconFiles,
  IconFolderFilled,
  IconUsers,
} from "@tabler/icons-react";
import { createContext, type KeyboardEvent, use, useEffect, useId, useRef, useState } from "react";
import type { Body } from "../../../client/protocol/index.ts";
import { useResult } from "../../api/queries.ts";
import { t } from "../strings.ts";
import { dropSpot } from "./drop-spots.ts";
import { keyOf, type Place } from "./places.ts";
import classes from "./Tree.module.css";

interface Props {
  roots: Place[];
  /** The chosen place, after those above it. The tree opens along it. */
  way: Place[];
  onChoose: (place: Place) => void;
  /** Folders to leave out, with all below them. */
  without?: string[];
}

const TreeContext = createContext<Omit<Props, "roots">>({ way: [], onChoose: () => undefined });

const icons = { shared: IconUsers, recent: IconClock, all: IconFiles };
const indent = (level: number) => ({ paddingLeft: (level - 1) * 14 });

function Branch({ list, level }: { list: Body<"folders.list">; level: number }) {
  const { without, way } = use(TreeContext);
  const { data } = useResult("folders.list", list);
  const [more, setMore] = useState(false);
  const folders = data?.folders.filter(({ id }) => !without?.includes(id)) ?? [];
  // The way shows even where it goes through a page that was not asked for.
  const next = way[level - 1];
  const parent = way[level - 2];
  const onWay = parent && keyOf(parent) === (list.parentId ?? list.view ?? "top");
  const beyond = onWay && !list.cursor && !folders.some(({ id }) => id === next?.id) && next;
  return (
    <>
      {folders.map(({ id, name, may }) => (
        <Node key={id} place={{ id, name }} level={level} takesDrops={may.edit} />
      ))}
      {data?.cursor && more && <Branch list={{ ...list, cursor: data.cursor }} level={level} />}
      {data?.cursor && !more && (
        <>
          {beyond && <Node place={beyond} level={level} takesDrops />}
          <div
            role="treeitem"
            aria-level={level}
            aria-selected={false}
            tabIndex={-1}
            className={classes.node}
            style={indent(level)}
            onClick={() => setMore(true)}
          >
            <span className={classes.toggle} />
            <IconDots size={18} aria-hidden />
            {t("more")}
          </div>
        </>
      )}
    </>
  );
}

function Node({ place, level, takesDrops }: { place: Place; level: number; takesDrops: boolean }) {
  const { way, onChoose } = use(TreeContext);
  const at = way.findIndex((step) => keyOf(step) === keyOf(place));
  const chosen = at >= 0 && at === way.length - 1;
  // A new way opens what it goes through, and closes nothing.
  const through = at < 0 ? undefined : way.map(keyOf).join();
  const [state, setState] = useState({ through, open: at >= 0 || keyOf(place) === "top" });
  if (state.through !== through) setState({ through, open: state.open || at >= 0 });

  const { id, view } = place;
  const branches = !view || view === "shared";
  const list = view === "shared" ? { view } : { parentId: id };
  const { data } = useResult("folders.list", list, { enabled: branches && state.open });
  const leaf = !branches || (state.open && data?.folders.length === 0);
  const open = !leaf && state.open;
  const Icon = id ? IconFolderFilled : icons[view ?? "all"];
  const group = useId();
  const node = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Not scrollIntoView, which would move the page too.
    const tree = node.current?.closest<HTMLElement>("[role=tree]");
    const below = (node.current?.offsetTop ?? 0) - (tree?.scrollTop ?? 0);
    if (chosen && tree && (below < 0 || below > tree.clientHeight - 32)) {
      tree.scrollTop += below - tree.clientHeight / 2;
    }
  }, [chosen]);

  return (
    <>
      <div
        ref={node}
        role="treeitem"
        aria-level={level}
        aria-selected={chosen}
        aria-expanded={leaf ? undefined : open}
        aria-owns={open ? group : undefined}
        aria-label={place.name}
        tabIndex={chosen || keyOf(place) === "top" ? 0 : -1}
        title={place.name}
        className={classes.node}
        style={indent(level)}
        onClick={() => onChoose(place)}
        {...(takesDrops && dropSpot(place))}
      >
        <span
          className={classes.toggle}
          data-toggle
          onClick={(event) => {
            if (leaf) return;
            event.stopPropagation();
            setState({ through, open: !open });
          }}
        >
          {!leaf && <IconChevronRight size={14} aria-hidden />}
        </span>
        <Icon size={18} stroke={1.7} className={id ? classes.folder : undefined} aria-hidden />
        <span className={classes.name}>{place.name}</span>
      </div>
      {open && (
        <div role="group" id={group}>
          <Branch list={list} level={level + 1} />
        </div>
      )}
    </>
  );
}

function onKeyDown(event: KeyboardEvent<HTMLElement>) {
  const node = event.target as HTMLElement;
  const nodes = [...event.currentTarget.querySelectorAll<HTMLElement>("[role=treeitem]")];
  const at = nodes.indexOf(node);
  const open = node.getAttribute("aria-expanded");
  const toggle = () => node.querySelector<HTMLElement>("[data-toggle]")?.click();
  const parent = node.closest("[role=group]")?.previousElementSibling as HTMLElement | undefined;
  const act = {
    ArrowDown: () => nodes[at + 1]?.focus(),
    ArrowUp: () => nodes[at - 1]?.focus(),
    ArrowRight: () => (open === "false" ? toggle() : open && nodes[at + 1]?.focus()),
    ArrowLeft: () => (open === "true" ? toggle() : parent?.focus()),
    Home: () => nodes[0]?.focus(),
    End: () => nodes.at(-1)?.focus(),
    Enter: () => node.click(),
    " ": () => node.click(),
  }[event.key];
  if (!act || event.altKey) return;
  event.preventDefault();
  act();
}

/** The folders, each level read when it is opened. */
export function Tree({ roots, ...context }: Props) {
  return (
    <TreeContext value={context}>
      <div role="tree" aria-label={t("folders")} className={classes.tree} onKeyDown={onKeyDown}>
        {roots.map((root) => (
          <Node key={keyOf(root)} place={root} level={1} takesDrops={!root.view} />
        ))}
      </div>
    </TreeContext>
  );
}
