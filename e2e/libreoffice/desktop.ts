import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

const driver = fileURLToPath(new URL("driver.py", import.meta.url));

/** Real LibreOffice, headless, with a profile of its own. `address` is what a browser hands to the system. */
export async function startLibreOffice(address?) {
  const profile = mkdtempSync(path.join(tmpdir(), "doorplate-office-"));
  const child = spawn("/usr/bin/python3", [driver, profile, ...(address ? [address] : [])], {
    // A bare environment, so that no proxy setting comes between it and loopback.
    env: { PATH: process.env.PATH, HOME: profile, LANG: "C.UTF-8" },
    stdio: ["pipe", "pipe", "inherit"],
    // A process group of its own, since soffice forks.
    detached: true,
  });
  const ended = once(child, "exit");
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();

  async function ask(...request) {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { done, value } = await replies.next();
    if (done) throw new Error(`LibreOffice's driver ended during "${request[0]}".`);
    return JSON.parse(value);
  }
  await ask("ready");

  const windowBy = (action) => async (url) => ({
    ...(await ask(action, url)),
    /** Replaces the text and presses Save. Gives whether LibreOffice thinks that it saved. */
    save: (text) => ask("save", url, text),
    close: () => ask("close", url),
  });

  return {
    /** The window has `{ text, readOnly, lockedBy }` as they were on opening. */
    open: windowBy("open"),
    launched: () => windowBy("launched")(address),
    /** Opens a file, and gives it as saved by the filter `kind`, such as "MS Word 2007 XML". */
    async convert(name, content, kind) {
      const [from, to] = [name, "converted"].map((each) => pathToFileURL(path.join(profile, each)));
      writeFileSync(from, content);
      await ask("open", from);
      await ask("export", from, to, kind);
      await ask("close", from);
      return readFileSync(to);
    },
    async kill() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
      await ended;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
