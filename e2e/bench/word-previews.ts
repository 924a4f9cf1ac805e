import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { findProgram } from "../../scripts/programs.mjs";
import { must } from "../support/caller.ts";
import { docx, paragraph, run, table } from "../support/office-files.ts";
import { squeezed, textLaidOut, wordCorpus } from "../support/word-corpus.ts";
import { median, repeat, report, timed } from "./measure.ts";
import { keyOf, seedPeople } from "./seed.ts";
import { inTemporaryFolder, withDoorplate } from "./subject.ts";

export const wordPreviewsChoices = { cases: ["words", "speed"] };

const exec = promisify(execFile);

/** Each library by itself. The editor shows changes and comments only with its paid module. */
const libraries = {
  "docx-preview": `import { renderAsync } from "docx-preview";
    window.show = (bytes, into) =>
      renderAsync(bytes, into, undefined, { renderChanges: true, renderComments: true });`,
  "@docx-editor.dev/core": `import { createDocxEditor } from "@docx-editor.dev/core";
    import "@docx-editor.dev/core/styles/editor.css";
    window.show = (document, container) => {
      window.editor?.destroy();
      window.editor = createDocxEditor({ container, document, fonts: [], mode: "view" });
    };`,
};

/** The corpus as LibreOffice saves it, with those of its phrases that LibreOffice then prints. */
const resaved = (files) =>
  inTemporaryFolder(async (folder) => {
    const at = (...names) => path.join(folder, ...names);
    const convert = (format, from, to) =>
      exec("soffice", [
        `-env:UserInstallation=file://${at("profile")}`,
        "--headless",
        "--convert-to",
        format,
        "--outdir",
        at(to),
        ...files.map((_, index) => at(from, `${index}.docx`)),
      ]);
    mkdirSync(at("written"));
    for (const [index, { file }] of files.entries())
      writeFileSync(at("written", `${index}.docx`), file);
    await convert("docx", "written", "saved");
    await convert("pdf", "saved", "printed");
    const results = [];
    for (const [index, { name, shows }] of files.entries()) {
      // LibreOffice refuses a few.
      const printed = await exec("pdftotext", ["-raw", at("printed", `${index}.pdf`), "-"]).catch(
        () => undefined,
      );
      if (!printed) continue;
      const kept = shows.filter((phrase) => squeezed(printed.stdout).includes(squeezed(phrase)));
      results.push({ name, shows: kept, file: readFileSync(at("saved", `${index}.docx`)) });
    }
    return results;
  });

async function withLibrary(browser, contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    format: "esm",
    write: false,
    outdir: "out",
    external: ["module", "fs", "path", "url"],
    logLevel: "error",
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 4000 } });
  // A page with an origin, as the libraries would have in use.
  const blank = { contentType: "text/html", body: "<!doctype html>" };
  await page.route("**", (route) => route.fulfill(blank));
  await page.goto("http://library.test/");
  for (const { path: name, text: content } of outputFiles) {
    await (name.endsWith(".css")
      ? page.addStyleTag({ content })
      : page.addScriptTag({ content, type: "module" }));
  }
  await page.waitForFunction(() => window.show);
  return async (file) => {
    await page.evaluate(
      async (bytes) => {
        document.body.innerHTML = '<div class="docx-editor" style="height: 4000px"></div>';
        await (async () => window.show(new Uint8Array(bytes), document.body.firstChild))().catch(
          () => {},
        );
        // Neither says when its last frame is drawn.
        await new Promise((resolve) => setTimeout(resolve, 300));
      },
      [...file],
    );
    return textLaidOut(page);
  };
}

async function compare(renderers) {
  const written = Object.entries(wordCorpus).map(([name, entry]) => ({ name, ...entry }));
  const sets = { "written as XML": written, "saved by LibreOffice": await resaved(written) };
  for (const [renderer, show] of Object.entries(renderers)) {
    for (const [set, files] of Object.entries(sets)) {
      const lost = new Map();
      for (const { name, file, shows } of files) {
        const text = await show(file);
        const phrases = shows.filter((phrase) => !text.includes(squeezed(phrase)));
        if (phrases.length > 0) lost.set(name, phrases);
      }
      const phrases = `${[...lost.values()].flat().length} of ${files.flatMap(({ shows }) => shows).length} phrases`;
      report(
        `Lost by ${renderer}, ${set}`,
        `${phrases}, in ${lost.size} of ${files.length} files: ${[...lost.keys()].join(", ")}`,
      );
    }
  }
}

const CLAUSE = "乙方应于每月五日前将当月租金汇入甲方指定的账户，逾期按日加收万分之五的违约金。";
const A_PAGE =
  `<w:p>${run(CLAUSE).repeat(2)}</w:p>`.repeat(15) +
  table(...Array(4).fill(["品名", "数量", "单价", "金额"]));

export const wordPreviews = ({ cases }) =>
  withDoorplate({ seed: (core) => seedPeople(core, 1) }, async ({ node, caller }) => {
    const [person, password] = [caller(keyOf(0)), "correct horse battery"];
    await must(person.call("people.update", { userId: "p0", password }));
    const browser = await chromium.launch({
      executablePath: findProgram("chromium-headless-shell"),
      args: ["--disable-background-networking"],
    });
    try {
      const page = await browser.newPage();
      await page.request.post(`${node.url}/api/v1/sign-in`, { data: { username: "p0", password } });
      let count = 0;
      /** The time from asking for the document's page until it has shown or refused the file. */
      async function open(file) {
        const { id } = await must(person.upload(`${++count}.docx`, file));
        return timed(async () => {
          await page.goto(`${node.url}/documents/${id}`);
          await page.waitForFunction(
            () =>
              document.querySelector(".docx-room")?.clientHeight ||
              document.querySelector(".reading, section.pane .mantine-EmptyState-root"),
          );
        });
      }
      if (cases.includes("words")) {
        const renderers = {};
        for (const [name, code] of Object.entries(libraries))
          renderers[name] = await withLibrary(browser, code);
        await compare({
          ...renderers,
          Doorplate: (file) => open(file).then(() => textLaidOut(page)),
        });
      }
      if (cases.includes("speed")) {
        const works = {
          "A Word file of one page is shown": (at) => docx(A_PAGE + paragraph(at)),
          "Of 100 pages": (at) => docx(A_PAGE.repeat(100) + paragraph(at)),
          "Of 320 pages, the most that is laid out": (at) =>
            docx(A_PAGE.repeat(320) + paragraph(at)),
          "A million paragraphs are refused": (at) => docx(paragraph(at).repeat(1_000_000)),
        };
        for (const [work, make] of Object.entries(works))
          report(work, median(await repeat(3, (at) => open(make(at)))) / 1000, "s");
      }
    } finally {
      await browser.close();
    }
  });
