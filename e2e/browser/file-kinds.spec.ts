import { must } from "../support/caller.ts";
import { saveAs, test } from "./document-page.ts";
import { expect } from "./fixtures.ts";
import { chinesePdf, docx, paragraph } from "../support/office-files.ts";

test("an empty file is opened, filled and emptied again", async ({ alice, open }) => {
  const { id } = await must(alice.upload("empty.txt", ""));
  const holder = await open(alice, id);
  await expect(holder.content).toContainText("This file is empty");
  await holder.click("Edit");
  await holder.type("x");
  await holder.save(2);
  await holder.text.press("Backspace");
  await holder.save(3);
  expect((await holder.download(() => holder.click("Download"))).bytes).toHaveLength(0);
});

test("text up to the limit is edited, and larger text is checked out instead", async ({
  alice,
  edit,
}) => {
  const full = `${"x".repeat(62)}\r\n`.repeat(2 ** 15).slice(1);
  const { id } = await must(alice.upload("large.log", full));
  const holder = await edit(alice, id);
  await holder.type("!");
  await holder.save(2);
  expect((await alice.read(id)) === `${full}!`).toBe(true);

  await holder.page.goto(
    `/documents/${(await must(alice.upload("larger.log", `${full}!!`))).id}?edit`,
  );
  await expect(holder.content).toContainText(/Too large to edit.*2 MB/);
  await expect(holder.button("Check out and download")).toBeVisible();
});

test("Markdown is read as a page and edited as text", async ({ alice, open }) => {
  const { id } = await must(
    alice.upload("plan.md", "# Plan\n\n| Who | What |\n|-|-|\n| Bo | Tea |\n"),
  );
  const holder = await open(alice, id);
  await expect(holder.content.getByRole("cell", { name: "Tea" })).toBeVisible();
  await holder.click("Edit");
  await holder.type("\n## Later");
  await holder.content.getByText("Preview").click();
  await expect(holder.content.getByRole("heading")).toHaveText(["Plan", "Later"]);
});

test("Markdown shows ranges, products and clause numbers as they were typed", async ({
  alice,
  open,
}) => {
  const text =
    "工期10~15天，押金200~300元\n\n尺寸10*20*30，~~作废~~，*注意*\n\n3. 价格\n12. 交货\n";
  const reader = await open(alice, (await must(alice.upload("terms.md", text))).id);
  await expect(reader.content.locator(".markdown p")).toHaveText([
    "工期10~15天，押金200~300元",
    "尺寸10*20*30，作废，注意",
  ]);
  await expect(reader.content.locator("del, em")).toHaveText(["作废", "注意"]);
  await expect(reader.content.getByRole("listitem").last()).toHaveJSProperty("value", 12);
});

test("a Word file's preview follows each save, and a damaged one says so", async ({
  alice,
  bo,
  open,
}) => {
  const { id } = await must(alice.upload("合同.docx", docx(paragraph("第一条 价格"))));
  const reader = await open(bo, id);
  const sheet = reader.content.frameLocator("iframe");
  await expect(sheet.getByText("第一条 价格")).toBeInViewport();
  await saveAs(alice, id, "not a Word file");
  await expect(reader.content).toContainText("cannot be previewed");
  await saveAs(alice, id, docx(paragraph("第二条 交货")));
  await expect(sheet.getByText("第二条 交货")).toBeInViewport();
});

test("a Chinese PDF with no font of its own is drawn, and its text can be selected", async ({
  alice,
  open,
}) => {
  const { id } = await must(alice.upload("合同.pdf", chinesePdf()));
  const reader = await open(alice, id);
  const sheet = reader.content.getByRole("group", { name: "Page 1 of 1" });
  await expect(sheet).toHaveText("合同");
  const inked = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.includes(0);
  expect(await sheet.locator("canvas").evaluate(inked)).toBe(true);
  await saveAs(alice, id, "not a PDF");
  await expect(reader.content).toContainText("cannot be previewed");
});

test.describe("no script runs from an uploaded", () => {
  const code = "localStorage.setItem('ran','yes')";
  const html = `<p>Words</p><script>${code}</script><img src="x" onerror="${code}">`;
  const ran = (page) => page.evaluate(() => localStorage.getItem("ran"));
  // Without the page's own policy, so that each preview has to be safe by itself.
  const unguarded = { bypassCSP: true };

  test("HTML file, on its page or at its address", async ({ alice, open }) => {
    const { id } = await must(alice.upload("page.html", html));
    const reader = await open(alice, id, unguarded);
    await expect(reader.text).toHaveText(html);
    const follow = (url) => void (location.href = url);
    await reader.download(() => reader.page.evaluate(follow, `/api/v1/documents/${id}/content`));
    expect(await ran(reader.page)).toBeNull();
  });

  test("SVG image", async ({ alice, open }) => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60" onload="${code}"/>`;
    const reader = await open(alice, (await must(alice.upload("seal.svg", svg))).id, unguarded);
    const image = reader.content.getByRole("img", { name: "seal.svg" });
    await expect(image).toHaveJSProperty("naturalWidth", 90);
    await expect(image).toHaveAttribute("src", /^data:/);
    expect(await ran(reader.page)).toBeNull();
  });

  test("Markdown file", async ({ alice, open }) => {
    const text = `${html}\n\n[Press](javascript:${code}) ![Seal](/api/v1/documents)`;
    const reader = await open(alice, (await must(alice.upload("page.md", text))).id, unguarded);
    await reader.content.getByText("Press", { exact: true }).click();
    await expect(reader.content.locator("script, img, a")).toHaveCount(0);
    expect(await ran(reader.page)).toBeNull();
  });

  test("Word file", async ({ alice, open }) => {
    const link = `<w:p><w:hyperlink r:id="link"><w:r><w:t>Press</w:t></w:r></w:hyperlink></w:p>`;
    const file = docx(`${link}<w:altChunk r:id="chunk"/>`, {
      links: [
        ["link", "hyperlink", `javascript:${code}`, "External"],
        ["chunk", "aFChunk", "chunk.html"],
      ],
      parts: { "chunk.html": html },
    });
    const reader = await open(alice, (await must(alice.upload("page.docx", file))).id, unguarded);
    const sheet = reader.content.frameLocator("iframe");
    await expect(sheet.getByText("Words")).toBeVisible();
    await sheet.getByText("Press").click();
    expect(await ran(reader.page)).toBeNull();
  });
});
