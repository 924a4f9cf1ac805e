import { must } from "../support/caller.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { chooseFromMenu, pickPerson, pressInDialog, row } from "./lists.ts";
import { handlersOf, manage } from "./steps-bar.ts";

test("an admin keeps a group, which is picked as a handler, and undoes nobody's change", async ({
  site,
  signIn,
}) => {
  const admin = await site.person("root", { admin: true });
  await site.person("bob", { name: "Bob Li", department: "Legal" });
  await site.person("carol", { name: "何晓" });
  await site.person("dana", { name: "Dana Wu" });
  const members = async () =>
    (await must(admin.call("groups.get", { name: "Board" }))).members.map((one) => one.userId);
  const page = await signIn(admin);
  const picker = page.getByRole("dialog").getByRole("combobox");
  await page.goto("/admin/groups");
  await page.getByRole("button", { name: "Make a group" }).click();
  await page.getByLabel("Name").fill("Board");
  await pickPerson(page, picker, "Bob Li");
  await pressInDialog(page, "Make");
  await expect(row(page, "Legal")).toContainText("Department");

  await row(page, "Board").getByRole("button", { name: "Edit" }).click();
  await pickPerson(page, picker, "何晓");
  await must(admin.call("groups.set", { name: "Board", members: ["dana"] }));
  await expectAccessible(page);
  await pressInDialog(page, "Save");
  await expect.poll(members).toEqual(["carol", "dana"]);

  const { id } = await must(admin.upload("plan.txt", ""));
  await must(admin.call("steps.set", { id, steps: [{ name: "Vote", handlers: ["root"] }] }));
  await page.goto(`/documents/${id}`);
  await manage(page, "Steps");
  await pickPerson(page, handlersOf(page, 1), "Board");
  await pressInDialog(page, "Save");
  await expect(page.getByRole("region", { name: "Steps" })).toContainText("何晓, Dana Wu, root");

  await page.goto("/admin/groups");
  await chooseFromMenu(page, "Board", "Remove");
  await pressInDialog(page, "Remove");
  await page.getByRole("button", { name: "Make a group" }).click();
  await page.getByLabel("Name").fill("Board");
  await pressInDialog(page, "Make");
  await page.getByLabel("access and steps of the removed group").check();
  await pressInDialog(page, "Make");
  await expect(row(page, "Board")).toContainText("0 people");
});
