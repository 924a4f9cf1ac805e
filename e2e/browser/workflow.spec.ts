import { must } from "../support/caller.ts";
import { expect, expectAccessible, phone, test } from "./fixtures.ts";
import { chooseFromMenu, pickPerson, pressInDialog, row } from "./lists.ts";

const bar = (page) => page.getByRole("region", { name: "Steps" });
const currentStep = (page) => bar(page).locator("[aria-current=step]");
const start = (page, name) => bar(page).getByRole("button", { name }).click();
const editButton = (page) => page.getByRole("button", { name: "Edit", exact: true });
const stepFields = (page, number) => page.getByRole("group", { name: `Step ${number}` });

async function move(page, name, comment = "") {
  await start(page, name);
  await page.getByRole("dialog").getByLabel("Comment").fill(comment);
  await pressInDialog(page, name);
}

/** A document on its second step, which Bob and Carol handle. */
async function underReview(site, name) {
  const alice = await site.person("alice", { name: "Alice Chen" });
  const bob = await site.person("bob", { name: "Bob Li" });
  const carol = await site.person("carol", { name: "何晓" });
  const { id } = await must(alice.upload(name, "first"));
  const steps = [
    { name: "起草", handlers: ["alice"] },
    { name: "会签", handlers: ["bob", "carol"] },
  ];
  const { workflow } = await must(alice.call("steps.set", { id, steps }));
  await must(alice.call("steps.submit", { id, version: 1, position: workflow.position }));
  return { id, alice, bob, carol };
}

test("a contract goes through three steps, and one of three who submit together wins", async ({
  site,
  signIn,
}) => {
  test.slow();
  const names = ["Bob Li", "何晓", "Dana Wu"];
  const alice = await site.person("alice", { name: "Alice Chen" });
  const reviewers = await Promise.all(
    names.map((name, n) => site.person(`reviewer${n}`, { name })),
  );
  const director = await site.person("eve", { name: "Eve Zhou" });
  const { id } = await must(alice.upload("合同.txt", "Price: 100"));
  await must(alice.call("documents.share", { id, access: { read: [], edit: [] } }));

  const author = await signIn(alice);
  await author.goto(`/documents/${id}`);
  await author.getByRole("button", { name: "Manage" }).click();
  await author.getByRole("menuitem", { name: "Steps" }).click();
  for (const name of names)
    await pickPerson(author, stepFields(author, 2).getByRole("combobox"), name);
  await pickPerson(author, stepFields(author, 3).getByRole("combobox"), "Eve Zhou");
  await pressInDialog(author, "Save");
  await expect(currentStep(author)).toContainText("Draft");

  // Her own lock must not keep the reviewers out, and what she typed must not be left behind.
  await editButton(author).click();
  await author.locator("[contenteditable=true]").fill("Price: 120");
  await expect(bar(author).getByRole("button", { name: "Submit" })).toBeDisabled();
  await author.getByRole("button", { name: "Save", exact: true }).click();
  await move(author, "Submit", "请审核价格");
  await expect(currentStep(author)).toContainText("Review");
  await expect(author.locator("[contenteditable=true]")).toHaveCount(0);
  await expect(editButton(author)).toHaveCount(0);
  await expect(author.locator(".banner")).toContainText("Read-only");

  const pages = [];
  for (const reviewer of reviewers) {
    const page = await signIn(reviewer);
    await page.goto("/tasks");
    await row(page, "合同.txt").getByRole("link", { name: "合同.txt" }).click();
    await expect(page.getByText("Price: 120")).toBeVisible();
    await start(page, "Submit");
    pages.push(page);
  }
  await Promise.all(pages.map((page) => pressInDialog(page, "Submit")));
  await expect(currentStep(author)).toContainText("Approve");
  const { events } = await must(alice.call("documents.timeline", { id }));
  const submits = events.filter(({ type, step }) => type === "submitted" && step === "Review");
  expect(submits).toHaveLength(1);
  const winner = submits[0].userName;
  for (const [n, page] of pages.entries()) {
    if (names[n] === winner) await expect(page.getByRole("dialog")).toBeHidden();
    else {
      const told = new RegExp(`${winner} has already handled this step \\(.*\\d:\\d\\d\\)`);
      await expect(page.getByRole("dialog")).toContainText(told);
    }
    await page.close();
  }

  const approver = await signIn(director);
  await approver.goto("/inbox");
  await approver.getByRole("link", { name: `${winner} sent you “合同.txt” for “Approve”` }).click();
  await move(approver, "Submit", "同意");
  await expect(currentStep(approver)).toHaveCount(0);
  await expect(editButton(approver)).toHaveCount(0);
  await expect(
    author.getByRole("region", { name: "Timeline" }).getByRole("listitem").first(),
  ).toHaveText(/Submitted · Approve.*Eve Zhou.*同意/);

  await move(author, "Reopen");
  await expect(currentStep(author)).toContainText("Draft");
  await expect(editButton(author)).toBeVisible();
});

test("a move is refused while another holds the file or if it changed unseen", async ({
  site,
  signIn,
}) => {
  const { id, alice, bob, carol } = await underReview(site, "plan.txt");
  const { token } = await must(carol.call("locks.acquire", { fileId: id }));
  const page = await signIn(bob);
  await page.goto(`/documents/${id}`);
  await move(page, "Return", "Too dear");
  await expect(page.getByRole("dialog")).toContainText("何晓 is holding this file.");

  await must(
    carol.fetch(`/documents/${id}/content?baseVersion=1&release=true`, {
      method: "PUT",
      headers: { "lock-token": token },
      body: "second thoughts",
    }),
  );
  await expect(page.getByText("second thoughts")).toBeVisible();
  await pressInDialog(page, "Return");
  await expect(page.getByRole("dialog")).toContainText("何晓 saved version 2 in the meantime");
  await pressInDialog(page, "Cancel");
  await move(page, "Return", "Still too dear");
  await expect(currentStep(page)).toContainText("起草");

  const author = await signIn(alice);
  await author.goto("/inbox");
  await expect(author.getByRole("listitem").first()).toHaveText(
    /Bob Li returned “plan.txt” to you.*Still too dear/,
  );
});

test("a check-in submits in the same step", async ({ site, signIn }) => {
  const { id, bob } = await underReview(site, "合同.wps");
  await must(bob.call("locks.acquire", { fileId: id, kind: "checkout" }));
  await must(bob.fetch(`/documents/${id}/content`));
  const page = await signIn(bob);
  await page.goto(`/documents/${id}`);
  await start(page, "Submit");
  await expect(page.getByRole("dialog")).toContainText("not checked in will not go with it");
  await pressInDialog(page, "Cancel");
  await page.getByLabel("Also submit it onward").check();
  await page
    .getByLabel("File to check in")
    .setInputFiles({ name: "合同.wps", mimeType: "", buffer: Buffer.from("second") });
  await expect(page.getByText("as version 2")).toBeVisible();
  expect(await bob.call("documents.get", { id })).toMatchObject({
    version: 2,
    lock: null,
    workflow: { current: 2 },
  });
});

test("steps are copied from another file and rearranged, at phone width", async ({
  site,
  signIn,
}) => {
  const { alice } = await underReview(site, "last year.txt");
  const { id } = await must(alice.upload("this year.txt", ""));
  const page = await signIn(alice, phone);
  await page.goto("/");
  await chooseFromMenu(page, "this year.txt", "Steps");
  await expect(page.getByRole("button", { name: "Save" })).toBeDisabled();
  await page.getByRole("combobox", { name: "Copy the steps" }).fill("last");
  await page.getByRole("option", { name: "last year.txt" }).click();
  await stepFields(page, 2).getByRole("button", { name: "Move up" }).click();
  await expectAccessible(page);
  await pressInDialog(page, "Save");
  await expect(row(page, "this year.txt")).toContainText("会签 (1/2)");

  await page.goto(`/documents/${id}`);
  await expect(bar(page).getByRole("listitem")).toHaveText([
    /会签.*Bob Li.*何晓/,
    /起草.*Alice Chen/,
  ]);
  await expect(page.getByRole("region", { name: "Timeline" })).toContainText("Uploaded");
  await expectAccessible(page);
});

test("a force-unlock and a submit whose replies are lost are each done once, and said to be", async ({
  site,
  signIn,
  line,
}) => {
  const { id, bob, carol } = await underReview(site, "plan.txt");
  await site.operate("people.update", { userId: "bob", admin: true });
  await must(carol.call("locks.acquire", { fileId: id }));
  const page = await signIn(bob, { baseURL: line.url });
  async function pressUnanswered(name, type) {
    const done = async () => (await must(bob.call("audit.list", { userId: "bob", type }))).events;
    line.loseReplies();
    await pressInDialog(page, name);
    await expect.poll(done).toHaveLength(1);
    line.mend();
    await expect(page.getByRole("dialog")).toBeHidden();
    expect(await done()).toHaveLength(1);
  }

  await page.goto("/admin/locks");
  await page.getByRole("button", { name: "Force unlock" }).click();
  await page.getByLabel("Reason").fill("Needed today");
  await pressUnanswered("Force unlock", "broken");
  await expect(page.getByText("Unlocked “plan.txt”")).toBeVisible();

  await page.goto(`/documents/${id}`);
  await expect(page.getByText("first", { exact: true })).toBeVisible();
  await start(page, "Submit");
  await pressUnanswered("Submit", "submitted");
  await expect(page.getByRole("status").getByText("Submitted")).toBeVisible();
});
