import { ActionIcon, ColorSwatch, Group, Menu, NativeSelect } from "@mantine/core";
import {
  type Icon,
  IconAlignCenter,
  IconAlignJustified,
  IconAlignLeft,
  IconAlignRight,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconBold,
  IconClearFormatting,
  IconHighlight,
  IconIndentDecrease,
  IconIndentIncrease,
  IconItalic,
  IconLineHeight,
  IconList,
  IconListNumbers,
  IconPageBreak,
  IconSearch,
  IconStrikethrough,
  IconTable,
  IconTextColor,
  IconUnderline,
} from "@tabler/icons-react";
import type { MouseEvent, ReactNode } from "react";
import { language } from "../../language/language.ts";
import type { Action, Engine } from "./engine.ts";
import { t } from "./toolbar-strings.ts";

const history = [
  [t("undo"), IconArrowBackUp, "history.undo"],
  [t("redo"), IconArrowForwardUp, "history.redo"],
] as const;
const marks = [
  [t("bold"), IconBold, "text.bold"],
  [t("italic"), IconItalic, "text.italic"],
  [t("underline"), IconUnderline, "text.underline"],
  [t("strike"), IconStrikethrough, "text.strike"],
] as const;
const layouts = [
  [t("left"), IconAlignLeft, "alignment.left"],
  [t("centre"), IconAlignCenter, "alignment.center"],
  [t("right"), IconAlignRight, "alignment.right"],
  [t("justify"), IconAlignJustified, "alignment.justify"],
  [t("bullets"), IconList, "list.bullet"],
  [t("numbers"), IconListNumbers, "list.numbered"],
] as const;
const others = [
  [t("outdent"), IconIndentDecrease, "list.outdent"],
  [t("indent"), IconIndentIncrease, "list.indent"],
  [t("clear"), IconClearFormatting, "format.clear"],
  [t("pageBreak"), IconPageBreak, "insert.pageBreak"],
] as const;

type Choice = [label: string, action: Action, swatch?: string];
const colours = Object.entries({
  black: "000000",
  red: "FF0000",
  blue: "0070C0",
  green: "00B050",
}).map(([name, hex]): Choice => [t(name as "black"), ["text.color", hex], `#${hex}`]);
const highlights: Choice[] = [
  [t("yellow"), ["text.highlight", "yellow"], "#ff0"],
  [t("green"), ["text.highlight", "green"], "#0f0"],
  [t("none"), ["text.highlight", "none"]],
];
const spacings = [1, 1.15, 1.5, 2].map((n): Choice => [String(n), ["list.lineSpacing", n]]);
const tables: Choice[] = [
  [t("insertTable"), { type: "insertTable", rows: 3, cols: 3 }],
  [t("rowAbove"), { type: "insertRow", where: "above" }],
  [t("rowBelow"), { type: "insertRow", where: "below" }],
  [t("columnLeft"), { type: "insertColumn", where: "left" }],
  [t("columnRight"), { type: "insertColumn", where: "right" }],
  [t("mergeCells"), { type: "mergeCells" }],
  [t("deleteRow"), { type: "deleteRow" }],
  [t("deleteColumn"), { type: "deleteColumn" }],
  [t("deleteTable"), { type: "deleteTable" }],
];

const FONTS = ["宋体", "仿宋", "黑体", "楷体", "微软雅黑", "Arial", "Calibri", "Times New Roman"];
/** In points, with the names by which mainland offices ask for them. */
const SIZES = new Map<number, string>([
  ...[8, 10, 11, 20, 28, 48, 72].map((size) => [size, ""] as const),
  ...Object.entries({
    小五: 9,
    五号: 10.5,
    小四: 12,
    四号: 14,
    小三: 15,
    三号: 16,
    小二: 18,
    二号: 22,
    小一: 24,
    一号: 26,
    小初: 36,
    初号: 42,
  }).map(([name, size]) => [size, language === "zh-Hans" ? name : ""] as const),
]);

/** The caret stays in the text. */
const keepFocus = (event: MouseEvent) => event.preventDefault();
const look = (label: string) =>
  ({ "aria-label": label, title: label, variant: "subtle", color: "gray" }) as const;

function Choices({ choices, engine }: { choices: Choice[]; engine: Engine }) {
  return choices.map(([label, action, swatch]) => (
    <Menu.Item
      key={label}
      disabled={!engine.can(action)}
      leftSection={swatch && <ColorSwatch size={14} color={swatch} />}
      onClick={() => {
        engine.run(action);
        engine.focus();
      }}
    >
      {label}
    </Menu.Item>
  ));
}

export function Toolbar({ engine, onFind }: { engine: Engine; onFind: () => void }) {
  const { styleId = "", fontFamily = "", fontSizePt } = engine.state.formatting ?? {};
  function run(action: Action) {
    engine.run(action);
    engine.focus();
  }
  const buttons = (list: readonly (readonly [string, Icon, Action])[], toggles = false) =>
    list.map(([label, Picture, action]) => (
      <ActionIcon
        key={label}
        {...look(label)}
        aria-pressed={toggles ? engine.isActive(action) : undefined}
        disabled={!engine.can(action)}
        onMouseDown={keepFocus}
        onClick={() => run(action)}
      >
        <Picture size={18} />
      </ActionIcon>
    ));
  const menu = (label: string, picture: ReactNode, choices: Choice[]) => (
    <Menu returnFocus={false}>
      <Menu.Target>
        <ActionIcon {...look(label)}>{picture}</ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Choices choices={choices} engine={engine} />
      </Menu.Dropdown>
    </Menu>
  );
  /** `options` are values with their labels. What the text has now is among them, whatever it is. */
  const select = (
    label: string,
    width: number,
    value: string,
    options: [string, string][],
    to: (value: string) => Action,
  ) => (
    <NativeSelect
      size="xs"
      w={width}
      aria-label={label}
      title={label}
      value={value}
      data={[
        ...new Map([
          ...(options.some(([each]) => each === value) ? [] : [[value, value] as const]),
          ...options,
        ]),
      ].map(([each, words]) => ({ value: each, label: words }))}
      onChange={(event) => run(to(event.target.value))}
    />
  );
  const styles = engine.styles.map(({ styleId, name }): [string, string] => [styleId, name]);
  const fonts = [...engine.fonts, ...FONTS].map((name): [string, string] => [name, name]);
  const sizes = [...SIZES]
    .sort(([one], [other]) => one - other)
    .map(([size, name]): [string, string] => [String(size), name || String(size)]);

  return (
    <Group
      role="group"
      aria-label={t("toolbar")}
      className="pane-bar word-tools"
      px="sm"
      py={6}
      gap={2}
    >
      {buttons(history)}
      {select(t("style"), 112, styleId, styles, (id) => ["styles.style", id])}
      {select(t("font"), 112, fontFamily, fonts, (name) => ["font.family", name])}
      {select(t("size"), 72, String(fontSizePt ?? ""), sizes, (size) => ["font.size", +size * 2])}
      {buttons(marks, true)}
      {menu(t("colour"), <IconTextColor size={18} />, colours)}
      {menu(t("highlight"), <IconHighlight size={18} />, highlights)}
      {buttons(layouts, true)}
      {menu(t("spacing"), <IconLineHeight size={18} />, spacings)}
      {buttons(others)}
      {menu(t("table"), <IconTable size={18} />, tables)}
      <ActionIcon {...look(t("findAndReplace"))} onClick={onFind}>
        <IconSearch size={18} />
      </ActionIcon>
    </Group>
  );
}
