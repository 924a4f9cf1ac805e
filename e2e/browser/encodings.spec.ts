import { must } from "../support/caller.ts";
import { autosave, bytesOf, saveAs, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

const hex = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex");

test("saving keeps the byte-order mark and each line's end", async ({ alice, edit }) => {
  const { id } = await must(alice.upload("list.csv", "\uFEFF名称,数量\r\n笔,1\n纸,2\r\n"));
  const holder = await edit(alice, id);
  await holder.type("墨,3\n");
  await holder.save(2);
  expect((await bytesOf(alice, id)).toString()).toBe("\uFEFF名称,数量\r\n笔,1\n纸,2\r\n墨,3\r\n");
});

for (const [encoding, stored, text, typed, added] of [
  ["GB18030", "bacf cdac", "合同", "书€", "cae9 80"],
  ["Big5", "a658 acf9", "合約", "書", "aed1"],
  ["UTF-16LE", "4800 6900", "Hi", "合", "0854"],
  ["Windows-1252", "dc 62 65 72", "Über", "€", "80"],
]) {
  test(`text in ${encoding} is shown once that is picked, and saved in it`, async ({
    site,
    alice,
    open,
  }) => {
    await site.operate("policy.update", { textEncoding: null });
    const { id } = await must(alice.upload("old.txt", hex(stored)));
    const holder = await open(alice, `${id}?edit`);
    await expect(holder.content).toContainText("Pick the sample that reads correctly");
    await expect(holder.text).toBeHidden();
    await holder.content.getByRole("button", { name: new RegExp(`${encoding}.*${text}`) }).click();
    await holder.type(typed);
    await holder.page.reload();
    await expect(holder.text).toHaveText(text + typed);
    await holder.save(2);
    expect(await bytesOf(alice, id)).toEqual(hex(stored + added));
  });
}

test("a wrong pick can be changed, and a character that does not fit is never dropped", async ({
  alice,
  open,
}) => {
  const { id } = await must(alice.upload("old.txt", hex("a658 acf9")));
  const holder = await open(alice, `${id}?edit`);
  await expect(holder.content).toContainText("GB18030");
  await holder.click("Change encoding");
  await holder.content.getByRole("button", { name: "Windows-1252" }).click();
  await holder.click("Change encoding");
  await holder.content.getByRole("button", { name: "Big5" }).click();
  await holder.type("书");
  await holder.click("Save");
  await expect(holder.dialog).toContainText("Big5 cannot hold “书”");
  await holder.confirm("Save as UTF-8");
  await expect(holder.content).toContainText("UTF-8 · BOM");
  expect((await bytesOf(alice, id)).toString()).toBe("\uFEFF合約书");
});

test("GBK opens by the office's policy, keeps its €, and asks before it becomes GB18030", async ({
  alice,
  edit,
}) => {
  const { id } = await must(alice.upload("price.txt", hex("bacf cdac 80 35")));
  const holder = await edit(alice, id);
  await holder.type("0");
  await holder.save(2);
  expect(await bytesOf(alice, id)).toEqual(hex("bacf cdac 80 35 30"));

  await holder.type("𠀀");
  await holder.click("Save");
  await expect(holder.dialog).toContainText("GBK cannot hold “𠀀”");
  await holder.confirm("Save as GB18030");
  await expect(holder.content).toContainText("Saved as version 3");
  expect(await bytesOf(alice, id)).toEqual(hex("bacf cdac 80 35 30 95328236"));
});

test("the first Chinese in a plain table is saved so that a spreadsheet reads it", async ({
  alice,
  edit,
}) => {
  const { id } = await must(alice.upload("staff.csv", "id,name\r\n1,"));
  const holder = await edit(alice, id);
  await holder.type("王");
  await holder.click("Save");
  await expect(holder.button("Save as GB18030")).toBeVisible();
  await holder.confirm("Save as UTF-8");
  await expect(holder.content).toContainText("Saved as version 2");
  expect((await bytesOf(alice, id)).toString()).toBe("\uFEFFid,name\r\n1,王");
});

test("GBK that is also UTF-8 can be changed, and the choice holds for everyone", async ({
  alice,
  bo,
  edit,
  open,
}) => {
  const { id } = await must(alice.upload("staff.csv", hex("31 2c d6a3 cea1")));
  const reader = await open(bo, id);
  const holder = await edit(alice, id);
  await holder.click("Change encoding");
  await holder.content.getByRole("button", { name: /GB18030.*1,郑巍/ }).click();
  await expect(reader.text).toHaveText("1,郑巍");

  await holder.type(",2");
  await holder.page.reload();
  await expect(holder.text).toHaveText("1,郑巍,2");
  await holder.save(2);
  await expect(reader.text).toHaveText("1,郑巍,2");
  expect(await bytesOf(alice, id)).toEqual(hex("31 2c d6a3 cea1 2c 32"));

  // Another program may have converted it.
  await holder.click("Done");
  await expect(reader.banner).toContainText("Nobody is editing");
  await saveAs(bo, id, "1,合同");
  await reader.content.getByRole("button", { name: /UTF-8.*1,合同/ }).click();
  await expect(holder.text).toHaveText("1,合同");
});

test("a draft that would change the file's encoding says so before it is saved", async ({
  alice,
  open,
}) => {
  const { id } = await must(alice.upload("old.txt", hex("bacf")));
  await autosave(alice, id, "\uFEFF合😀");
  const author = await open(alice, id);
  await author.click("Save as new version");
  await expect(author.dialog).toContainText("changes the file’s encoding");
});
