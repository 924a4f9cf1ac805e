import { readFile, writeFile } from "node:fs/promises";
import { Doorplate } from "doorplate/client";

const [url, key, file, rounds] = process.argv.slice(2);
const doorplate = new Doorplate({ url, key });
await doorplate.connection.ready();
await new Promise((resolve) => process.once("message", resolve).send("ready"));

for (let round = 0; round < Number(rounds); round++) {
  await doorplate.withLock("counter", async ({ fence }) => {
    const before = JSON.parse(await readFile(file, "utf8"));
    if (fence <= before.fence) throw new Error(`Fence ${fence} came after ${before.fence}.`);
    await writeFile(file, JSON.stringify({ count: before.count + 1, fence }));
  });
}
await doorplate.close();
process.disconnect();
