import { must } from "../support/caller.ts";
import { docx, paragraph, pdf, xlsx } from "../support/office-files.ts";
import { median, repeat, report, reportUnder, timed } from "./measure.ts";
import { withPage } from "./page.ts";
import { keyOf, seedPeople } from "./seed.ts";
import { withDoorplate } from "./subject.ts";

const PAGES = 100;
const many = (length, make) => Array.from({ length }, (_, at) => make(at));
const scattered = (...seeds) =>
  Math.floor(1e6 * Math.abs(Math.sin(seeds.reduce((a, b) => a * 977 + b, 1))));
const chinese = (at) =>
  many(70, (place) => String.fromCodePoint(0x4e00 + (scattered(at, place) % 2500))).join("");
const english = (at) => many(14, (place) => scattered(at, place).toString(36)).join(" ");

/** With a figure changed in every so many, and a new one after each hundred. */
const edited = (count, every, make) =>
  many(count, (at) => [
    make(at, every && at % every === 0 ? 9000 : 7200),
    ...(every && at % 100 === 99 ? [make(count + at, 1)] : []),
  ]).flat();

/** As Word writes it: in several runs, each with its font. */
const inRuns = (text) =>
  `<w:p>${text.replace(/.{1,20}/gu, '<w:r><w:rPr><w:rFonts w:hint="eastAsia" w:eastAsia="宋体"/><w:sz w:val="24"/></w:rPr><w:t>$&</w:t></w:r>')}</w:p>`;
const word = (every) =>
  docx(edited(15 * PAGES, every, (at, sum) => inRuns(chinese(at) + sum)).join(""));
const workbook = (every) =>
  xlsx({
    Sheet: edited(50 * PAGES, every, (at, sum) => [
      chinese(at).slice(0, 8),
      sum,
      ...many(6, (column) => scattered(at, column)),
    ]),
  });
function printed(every) {
  const lines = edited(50 * PAGES, every, (at, sum) => `${english(at)} ${sum}`);
  return pdf(
    ...many(Math.ceil(lines.length / 50), (page) =>
      lines.slice(50 * page, 50 * page + 50).join("\n"),
    ),
  );
}

const cases = [
  ["Word, every 15th paragraph changed", "docx", word, 15],
  ["Word, every paragraph changed", "docx", word, 1],
  ["Excel, every 50th row changed", "xlsx", workbook, 50],
  ["PDF, every 50th line changed", "pdf", printed, 50],
];

/** In the page: goes there as a link does, and waits until a change has been painted. */
async function followLink(address) {
  history.pushState(null, "", location.pathname + address);
  dispatchEvent(new PopStateEvent("popstate"));
  while (!document.querySelector("[role=dialog] ins")) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

export const compare = () =>
  withDoorplate({ seed: (core) => seedPeople(core, 1) }, ({ node, caller }) =>
    withPage(node, caller(keyOf(0)), async (page) => {
      const person = caller(keyOf(0));
      for (const [name, extension, make, every] of cases) {
        const { id } = await must(person.upload(`${name}.${extension}`, make(0)));
        // The page previews the current version, which is short so as not to be measured too.
        for (const content of [make(every), ""]) {
          const { token, version } = await must(person.call("locks.acquire", { fileId: id }));
          await must(person.save(id, content, { token, baseVersion: version, release: true }));
        }
        const times = await repeat(3, async () => {
          await page.goto(`${node.url}/documents/${id}`);
          await page.getByRole("region", { name: "Versions" }).getByText("Current").waitFor();
          return timed(() => page.evaluate(followLink, "?compare=1&with=2"));
        });
        reportUnder(`Comparing ${PAGES} pages: ${name}`, median(times), 2000, "ms");
        report("The slowest of three", Math.max(...times), "ms");
      }

      const { id } = await must(person.upload("million.docx", docx(paragraph("x").repeat(1e6))));
      const refusing = await timed(async () => {
        const { cause } = await (await must(person.fetch(`/documents/${id}/reading`))).json();
        if (cause !== "too_large") throw new Error("A million paragraphs were not refused.");
      });
      report("Refusing a Word file of a million paragraphs", refusing, "ms");
    }),
  );
