import { strFromU8, unzipSync } from "fflate";
import { must } from "../support/caller.ts";
import { docx, paragraphs, textIn } from "../support/office-files.ts";
import { bytesOf, test as base } from "./document-page.ts";
import { expect } from "./fixtures.ts";

/** The parts of a document's page, with what its Word editor adds. */
export function inWord(parts) {
  const { page, content } = parts;
  const pages = content.locator(".docx-pages");
  return {
    ...parts,
    pages,
    // The editor is several MB of script, which a busy computer is slow to start.
    expectWritable: () =>
      expect(pages).toHaveAttribute("contenteditable", "true", { timeout: 45_000 }),
    expectReadOnly: () => expect(pages).toHaveAttribute("contenteditable", "false"),
    /** Puts the caret at one end of the line that has these words. */
    async goTo(words, end = "End") {
      await this.expectWritable();
      await pages.getByText(words).first().click();
      await page.keyboard.press(end);
    },
    async type(words) {
      await this.expectWritable();
      await expect(pages).toBeFocused();
      await page.keyboard.press("ControlOrMeta+End");
      await page.keyboard.type(words);
    },
    /** As an input method does: the pinyin grows in place, then gives way to what was chosen. */
    async compose(pinyin, chosen, meanwhile = async () => undefined) {
      const browser = await page.context().newCDPSession(page);
      for (let end = 1; end <= pinyin.length; end++) {
        const text = pinyin.slice(0, end);
        await browser.send("Input.imeSetComposition", {
          text,
          selectionStart: end,
          selectionEnd: end,
        });
      }
      await meanwhile();
      await browser.send("Input.insertText", { text: chosen });
    },
  };
}

export const test = base.extend({
  /** The id of a Word file that says "第一条 价格". */
  id: async ({ alice }, use) =>
    use((await must(alice.upload("合同.docx", docx(paragraphs("第一条 价格"))))).id),
  edit: async ({ open }, use) => {
    await use(async (person, id, options) => {
      const parts = inWord(await open(person, `${id}?edit`, options));
      await parts.expectWritable();
      return parts;
    });
  },
});

export const wordsOf = async (person, id) =>
  textIn(await person.fetch(`/documents/${id}/content?preview=true`));

export const bodyOf = async (person, id) =>
  strFromU8(unzipSync(await bytesOf(person, id))["word/document.xml"]);

export async function draftWordsOf(person) {
  const { drafts } = await must(person.call("drafts.list"));
  const read = async ({ id }) => {
    const response = await person.fetch(`/drafts/${id}/content?preview=true`);
    return response.ok ? textIn(response) : "(ended meanwhile)";
  };
  return Promise.all(drafts.map(read));
}
