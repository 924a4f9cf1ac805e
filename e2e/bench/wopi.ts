import { createHash, randomBytes } from "node:crypto";
import { must } from "../support/caller.ts";
import { startEditor } from "../support/wopi.ts";
import { latenciesDuring, report, reportUnder, timed } from "./measure.ts";
import { keyOf, seedPeople } from "./seed.ts";
import { memoryOf, PROVIDERS, withDoorplate } from "./subject.ts";

const MIB = 2 ** 20;
const SAVE_MIB = 100;
const MOST_MB = 100;

export const wopiChoices = { providers: PROVIDERS };

async function largeSave(provider, editor, { node, app, caller }) {
  const [clerk, socket] = [caller(keyOf(1)), await app.socket()];
  const sitting = await editor.open(clerk, (await must(clerk.upload("slides.pptx", "warm"))).id);
  await must(sitting.lock("bench"));
  await must(sitting.put("bench", await sitting.read()));
  const bytes = randomBytes(SAVE_MIB * MIB);
  const before = memoryOf(node.pid);
  const growth = () => (memoryOf(node.pid, "VmHWM") - before) / 1e6;
  const what = `WOPI, ${SAVE_MIB} MiB, ${provider}`;

  let putMs;
  const times = await latenciesDuring(socket, async () => {
    putMs = await timed(() => must(sitting.put("bench", bytes)));
  });
  report(`${what}: PutFile`, putMs / 1000, "s");
  reportUnder(`${what}: the server's growth at its peak`, growth(), MOST_MB, "MB");
  report(`${what}: slowest lock command meanwhile`, Math.max(...times), "ms");

  const received = createHash("sha256");
  for await (const piece of (await must(sitting.send("GET", "/contents"))).body)
    received.update(piece);
  if (!received.digest().equals(createHash("sha256").update(bytes).digest()))
    throw new Error("The file came back changed.");
  report(`${what}: the same growth, once GetFile has read it back`, growth(), "MB");
}

export async function wopi({ providers }) {
  const editor = await startEditor();
  try {
    for (const provider of providers) {
      const subject = { provider, settings: editor.settings, seed: (core) => seedPeople(core, 2) };
      await withDoorplate(subject, (site) => largeSave(provider, editor, site));
    }
  } finally {
    editor.stop();
  }
}
