import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { must } from "../support/caller.ts";
import { expect, test } from "./fixtures.ts";
import { chooseFromMenu, pressInDialog, row } from "./lists.ts";

test("a webhook is added, shows its failure, and delivers under the secret shown", async ({
  site,
  signIn,
}) => {
  const delivered = [];
  let status = 503;
  const receiver = createServer(async (request, response) => {
    const body = await text(request);
    if (status === 200) delivered.push([body, request.headers]);
    response.writeHead(status).end();
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${receiver.address().port}/hook`;

  const admin = await site.person("root", { admin: true });
  const { id: fileId } = await must(admin.upload("plan.txt", ""));
  const page = await signIn(admin);
  await page.goto("/admin/webhooks");
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  await page.getByRole("button", { name: "Add a webhook" }).click();
  await page.getByLabel("Address").fill(url.replace("//", "//me:secret@"));
  await pressInDialog(page, "Add");
  await expect(page.getByRole("dialog")).toContainText("The address must start with http://");
  await page.getByLabel("Address").fill(url);
  await page.getByLabel("Locks on documents").check();
  await pressInDialog(page, "Add");
  const secret = await page.getByLabel("Signing secret").inputValue();
  await pressInDialog(page, "Done");

  await must(admin.call("locks.acquire", { fileId }));
  await expect(row(page, url)).toContainText(/Failing.*503.*1 waiting/);
  await chooseFromMenu(page, url, "Pause");
  await expect(row(page, url)).toContainText("Paused");
  status = 200;
  await chooseFromMenu(page, url, "Resume");
  await expect(row(page, url)).toContainText("Working");
  expect(new Webhook(secret).verify(...delivered[0])).toMatchObject({
    type: "acquired",
    data: { fileId },
  });

  await row(page, url).getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Everyone’s inbox notices").uncheck();
  await pressInDialog(page, "Save");
  await expect(row(page, url)).not.toContainText("inbox notices");
  await chooseFromMenu(page, url, "Remove");
  await pressInDialog(page, "Remove");
  await expect(page.getByText("No webhooks yet")).toBeVisible();
  receiver.close();
});
