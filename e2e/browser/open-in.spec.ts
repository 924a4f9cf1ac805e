import { docx, paragraph } from "../support/office-files.ts";
import { must } from "../support/caller.ts";
import { openIn, programAt } from "../support/webdav.ts";
import { test } from "./document-page.ts";
import { expect, expectAccessible, phone } from "./fixtures.ts";
import { clickOpenIn } from "./launch.ts";

const buttons = ({ page }) => page.getByRole("button", { name: /^Open in/ });

test("a click that opens nothing leads to a check-out", async ({ alice, open }) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("条款"))));
  const view = await open(alice, id, phone);
  await clickOpenIn(view, "Word");
  await expect(view.dialog).toContainText("Did nothing open?");
  await expectAccessible(view.page);
  await view.confirm("Check out instead…");
  expect((await view.download(() => view.confirm("Check out"))).name).toBe("合同.docx");
  await expect(view.banner).toContainText("Checked out by you");
  await must((await openIn(alice, id)).lock());
  await expect(view.banner).toContainText(/Checked out by you.*Open in Word/);
});

test("the dialog gives way when the program takes over from one that crashed", async ({
  site,
  alice,
  open,
}) => {
  const { id } = await must(alice.upload(`${"年度预算".repeat(50)}.xlsx`, "cells"));
  await must((await openIn(alice, id)).lock());
  const view = await open(alice, id);
  await expect(view.banner).toContainText("in Word");
  const launched = await clickOpenIn(view, "Excel");
  expect(launched.length).toBeLessThanOrEqual(216);
  await expect(view.dialog).toContainText("Opening in Excel");

  const [, url] = /^ms-excel:ofe\|u\|(.*)$/.exec(launched);
  await must(programAt(site.url + new URL(url).pathname, "Microsoft Office Excel 2014").lock());
  await expect(view.dialog).toBeHidden();
  await expect(view.banner).toContainText("in Excel");
});

test("while another holds the file, the dialog says so and offers a download", async ({
  alice,
  bo,
  open,
}) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("条款"))));
  const word = await openIn(alice, id);
  await must(word.lock());
  const view = await open(bo, id);
  await expect(view.banner).toContainText(/Locked by Alice Chen.*Open in Word since/);
  await must(word.unlock());
  await must(alice.call("locks.acquire", { fileId: id, kind: "checkout" }));
  await must(word.lock());
  await expect(view.banner).toContainText(/Checked out by Alice Chen.*Open in Word/);
  await clickOpenIn(view, "Word");
  await expect(view.dialog).toContainText(
    "Alice Chen has this file, so Word will open it read-only.",
  );
  expect((await view.download(() => view.confirm("Download"))).name).toBe("合同.docx");
});

test("buttons are for editors of office files, and the admin can hide each", async ({
  alice,
  bo,
  admin,
  id: text,
  open,
  signIn,
}) => {
  const { id } = await must(
    alice.upload("合同.DOCX", docx(paragraph("条款")), {
      read: "everyone",
      edit: [],
    }),
  );
  const view = await open(alice, id);
  await expect(buttons(view)).toHaveText(["Open in Word", "Open in LibreOffice"]);
  for (const other of [await open(bo, id), await open(alice, text)]) {
    await expect(other.button("Download")).toBeVisible();
    await expect(buttons(other)).toHaveCount(0);
  }

  const policy = await signIn(admin);
  await policy.goto("/admin/policy");
  await policy.getByRole("switch", { name: "Word" }).press("Space");
  await expectAccessible(policy);
  await policy.getByRole("button", { name: "Save" }).click();
  await expect(policy.getByText("Policy saved")).toBeVisible();
  await view.page.reload();
  await expect(buttons(view)).toHaveText(["Open in LibreOffice"]);
});
