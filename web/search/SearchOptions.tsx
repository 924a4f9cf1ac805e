import { Alert, Anchor, Button, Group, NativeSelect, Text, TextInput } from "@mantine/core";
import { IconHourglass } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "react-router";
import { useResult } from "../api/queries.ts";
import { defineStrings } from "../language/strings.ts";
import { useAddress } from "../parts/address.ts";
import { PersonPicker } from "../parts/PersonPicker.tsx";

const t = defineStrings({
  where: ["Look in", "搜索范围", "搜尋範圍"],
  everywhere: ["Every folder", "所有文件夹", "所有資料夾"],
  person: ["Owner or last saved by", "所有者或最近保存人", "擁有者或最近儲存者"],
  from: ["Saved from", "保存日期从", "儲存日期從"],
  to: ["Saved until", "保存日期至", "儲存日期至"],
  catchingUp: [
    "Some files have yet to be read. Until then they are found by name only.",
    "部分文件尚未建立索引，暂时只能按名称找到。",
    "部分檔案尚未建立索引，暫時只能依名稱找到。",
  ],
  caughtUp: ["All files have now been read.", "所有文件已建立索引。", "所有檔案都已建立索引。"],
  again: ["Search again", "重新搜索", "重新搜尋"],
  byNameOnly: [
    "Scans, pictures, and encrypted or damaged files are found by name only.",
    "扫描件、图片以及加密或损坏的文件只能按名称找到。",
    "掃描檔、圖片以及加密或損毀的檔案只能依名稱找到。",
  ],
  showThem: ["Show them", "查看这些文件", "查看這些檔案"],
});

/** `folder` is the name of the one in which the search was typed. */
export function SearchOptions({ folder }: { folder?: string }) {
  const [address, change] = useAddress();
  const { person: userId, personName } = address;
  const field = (name: "inside" | "from" | "to") => ({
    value: address[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      change({ [name]: target.value, ...(name === "from" && { since: undefined }) }),
  });
  return (
    <>
      <NativeSelect
        label={t("where")}
        data={[
          { value: "", label: t("everywhere") },
          ...(folder ? [{ value: "folder", label: folder }] : []),
        ]}
        {...field("inside")}
      />
      <PersonPicker
        withDisabled
        label={t("person")}
        value={userId ? { userId, userName: personName ?? userId } : null}
        onChange={(chosen) => change({ person: chosen?.userId, personName: chosen?.userName })}
      />
      <TextInput type="date" label={t("from")} {...field("from")} />
      <TextInput type="date" label={t("to")} {...field("to")} />
    </>
  );
}

/** Says so while "no match" could be untrue. */
export function CatchingUp({ onAgain }: { onAgain: () => void }) {
  const [seen, setSeen] = useState(false);
  const { data } = useResult("search.status", {}, { refetchInterval: seen && 3000, gcTime: 0 });
  const catchingUp = data?.catchingUp ?? false;
  if (catchingUp && !seen) setSeen(true);
  if (!seen) return null;
  function again() {
    setSeen(catchingUp);
    onAgain();
  }
  return (
    <Alert role="status" color="yellow" py="xs" icon={<IconHourglass size={18} />}>
      <Group justify="space-between" gap="xs">
        {t(catchingUp ? "catchingUp" : "caughtUp")}
        <Button variant="default" size="compact-sm" onClick={again}>
          {t("again")}
        </Button>
      </Group>
    </Alert>
  );
}

export const ByNameOnly = () => (
  <Text size="xs" c="dimmed">
    {t("byNameOnly")}{" "}
    <Anchor component={Link} to="?unsearchable=any" inherit underline="always">
      {t("showThem")}
    </Anchor>
  </Text>
);
