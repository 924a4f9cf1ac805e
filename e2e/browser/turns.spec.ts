import { must } from "../support/caller.ts";
import { lockOn, MINUTE, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";

test("asking outlives the page, and the holder saves and hands over in one step", async ({
  alice,
  bo,
  id,
  edit,
  open,
}) => {
  const holder = await edit(alice, id);
  const asker = await open(bo, id);
  await asker.click("Ask for it");
  await asker.dialog.getByRole("textbox").fill("The client is waiting");
  await asker.confirm("Join the line");
  await expect(asker.banner).toContainText("You are number 1 in line");
  await asker.page.context().close();

  await expect(holder.banner).toContainText("Bo Wang: The client is waiting");
  await holder.type(" Finished.");
  await holder.click("Save and hand over");
  await expect(holder.banner).toContainText("It is Bo Wang’s turn");
  await holder.expectReadOnly();

  const next = await open(bo, id);
  await expect(next.banner).toContainText("It is your turn");
  await next.click("Edit");
  await next.type(" Mine.");
  await next.save(3);
  expect(await bo.read(id)).toBe("First line. Finished. Mine.");
});

test("a turn that is not taken up passes on, and one can leave the line or pass", async ({
  site,
  alice,
  bo,
  admin,
  id,
  open,
}) => {
  const { token } = await must(alice.call("locks.acquire", { fileId: id }));
  await must(admin.call("locks.ask", { fileId: id }));
  await must(bo.call("locks.ask", { fileId: id }));
  const second = await open(bo, id);
  await expect(second.banner).toContainText("You are number 2 in line");
  await second.click("Leave the line");
  await second.click("Ask for it");
  await second.confirm("Join the line");
  await expect(second.dialog).toBeHidden();

  await must(alice.call("locks.release", { fileId: id, token }));
  await expect(second.banner).toContainText("It is Mo Lee’s turn");
  site.skipTime(31 * MINUTE);
  await expect(second.banner).toContainText("It is your turn");
  await second.click("Pass it on");
  await expect(second.banner).toContainText("Nobody is editing");
});

test("an admin sees the holder's unsaved work, and takes the file ahead of the line", async ({
  alice,
  bo,
  admin,
  id,
  edit,
  open,
}) => {
  const holder = await edit(alice, id);
  await holder.type(" Saved.");
  await holder.save(2);
  await holder.type(" Unsaved.");
  await expect(holder.content).toContainText("draft kept");
  await must(bo.call("locks.ask", { fileId: id }));

  const taker = await open(admin, id);
  await taker.click("Force unlock");
  await expect(taker.dialog).toContainText(/Last typed.*(ago|now).*Last saved.*(ago|now)/);
  await expect(taker.dialog).toContainText("Alice Chen has changes that are not saved");
  await taker.dialog.getByLabel("Reason").fill("Due today");
  await taker.dialog.getByLabel("Give it to me").check();
  await taker.confirm("Force unlock");

  await taker.expectWritable();
  await expect(taker.text).toHaveText("First line. Saved.");
  await expect(holder.banner).toContainText(/Reason: Due today.*Locked by Mo Lee/);
});

test("two admins who take a file at once leave one holder, the person named first", async ({
  site,
  alice,
  bo,
  admin,
  id,
  open,
}) => {
  await must(alice.call("locks.acquire", { fileId: id }));
  const first = await open(admin, id);
  const second = await open(await site.person("nan", { admin: true }), id);
  for (const each of [first, second]) {
    await each.click("Force unlock");
    await each.dialog.getByLabel("Reason").fill("Due today");
  }
  await first.dialog.getByLabel("Give it to someone else").check();
  await first.dialog.getByPlaceholder("Search by name").fill("Bo");
  await first.page.getByRole("option", { name: "Bo Wang" }).click();
  await second.dialog.getByLabel("Give it to me").check();

  await first.confirm("Force unlock");
  await expect(first.banner).toContainText("It is Bo Wang’s turn");
  await second.confirm("Force unlock");
  await expect(second.dialog).toContainText("That lock has already ended");
  expect(await lockOn(bo, id)).toMatchObject({ userId: "bo" });
});
