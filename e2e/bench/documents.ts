import { execFile } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { appendFileSync, createReadStream, rmSync, statSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { attachMany, receiveMany } from "../../server/content/content.ts";
import { must, slowRequest } from "../support/caller.ts";
import { latenciesDuring, median, repeat, report, timed } from "./measure.ts";
import { keyOf, seedPeople } from "./seed.ts";
import { inTemporaryFolder, memoryOf, withDoorplate } from "./subject.ts";

const MIB = 2 ** 20;
const LARGE_MIB = 500;
const run = promisify(execFile);
const seed = (core) => seedPeople(core, 2);

const largeFileOn = (provider) =>
  withDoorplate({ provider, seed }, async ({ node, app, caller }) => {
    const [clerk, socket] = [caller(keyOf(1)), await app.socket()];
    await clerk.read((await must(clerk.upload("small.bin", "warm"))).id);
    const before = memoryOf(node.pid);
    const [sent, received] = [createHash("sha256"), createHash("sha256")];
    async function* bytes() {
      for (let i = 0; i < LARGE_MIB; i++) {
        const piece = randomBytes(MIB);
        sent.update(piece);
        yield piece;
      }
    }
    let upMs, downMs, id;
    const times = await latenciesDuring(socket, async () => {
      upMs = await timed(async () => {
        ({ id } = await (
          await clerk.fetch("/documents?name=large.bin", {
            method: "POST",
            body: bytes(),
            duplex: "half",
          })
        ).json());
      });
      downMs = await timed(async () => {
        for await (const piece of (await clerk.fetch(`/documents/${id}/content`)).body)
          received.update(piece);
      });
    });
    if (sent.digest("hex") !== received.digest("hex"))
      throw new Error("The file came back changed.");
    const what = `${LARGE_MIB} MiB, ${provider}`;
    report(`${what}: up`, upMs / 1000, "s");
    report(`${what}: down`, downMs / 1000, "s");
    report(
      `${what}: the server's growth at its peak`,
      (memoryOf(node.pid, "VmHWM") - before) / MIB,
      "MiB",
    );
    report(`${what}: slowest lock command meanwhile`, Math.max(...times), "ms");
  });

/** The same file by turns through `cp` and `sync`, and into a folder store on the same disk. */
const largeFileIntoFolder = () =>
  inTemporaryFolder(async (folder) => {
    const [source, copy] = [path.join(folder, "source"), path.join(folder, "copy")];
    for (let i = 0; i < LARGE_MIB; i++) appendFileSync(source, randomBytes(MIB));
    const settings = { DOORPLATE_CONTENT_URL: pathToFileURL(path.join(folder, "content")).href };
    await withDoorplate({ seed, settings }, async ({ node, app, caller, directly }) => {
      const [clerk, socket] = [caller(keyOf(1)), await app.socket()];
      const [plainMs, upMs, diskMs] = [[], [], []];
      const fromDisk = ({ contents, journal }) =>
        timed(() => {
          const file = { bytes: createReadStream(source, { highWaterMark: MIB }) };
          return receiveMany(contents, "bench", [file], Infinity, (received) =>
            journal.write((write) => attachMany(write, received)),
          );
        });
      async function upload() {
        const headers = { "content-length": statSync(source).size };
        const { outgoing, reply } = slowRequest(node, clerk, "POST", "/documents?name=a", headers);
        createReadStream(source, { highWaterMark: MIB }).pipe(outgoing);
        if ((await reply).version !== 1) throw new Error(JSON.stringify(await reply));
      }
      async function nextFile() {
        // Equal bytes would not be stored again.
        appendFileSync(source, "x");
        rmSync(copy, { force: true });
        await run("sync", [source, folder]);
      }
      await repeat(3, async () => {
        await nextFile();
        plainMs.push(
          await timed(() =>
            run("cp", ["--reflink=never", source, copy]).then(() => run("sync", [copy])),
          ),
        );
        upMs.push(await timed(upload));
        await nextFile();
        diskMs.push(await directly(fromDisk));
      });
      await nextFile();
      const times = await latenciesDuring(socket, upload);
      const what = `${LARGE_MIB} MiB, folder store`;
      report(`${what}: \`cp\` and \`sync\``, median(plainMs) / 1000, "s");
      for (const [way, ms] of Object.entries({ "from disk": diskMs, "over HTTP": upMs })) {
        report(`${what}: ${way}`, median(ms) / 1000, "s");
        report(`${what}: ${way}, against \`cp\``, median(plainMs) / median(ms), "×");
      }
      report(`${what}: the server at its peak`, memoryOf(node.pid, "VmHWM") / MIB, "MiB");
      report(`${what}: slowest lock command meanwhile`, Math.max(...times), "ms");
    });
  });

export async function largeFile() {
  await largeFileIntoFolder();
  await largeFileOn("SQLite");
  await largeFileOn("PostgreSQL");
}
