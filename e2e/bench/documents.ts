import { createHash, randomBytes } from "node:crypto";
import { must } from "../support/caller.ts";
import { latenciesDuring, report, timed } from "./measure.ts";
import { keyOf, seedPeople } from "./seed.ts";
import { memoryOf, withDoorplate } from "./subject.ts";

const MIB = 2 ** 20;
const LARGE_MIB = 500;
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

export async function largeFile() {
  await largeFileOn("SQLite");
  await largeFileOn("PostgreSQL");
}
