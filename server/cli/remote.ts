import { type Command, Option } from "commander";
import { Doorplate } from "../../client/index.ts";
import { operate, type Run } from "./operate.ts";
import { readDotEnv } from "./setting-flags.ts";

const fromEnvironment = (name: string) => process.env[name] ?? readDotEnv()[name];

export const urlOption = () =>
  new Option("--url <address>", "the server, by default http://127.0.0.1:3000 (DOORPLATE_URL)");

const urlOf = (command: Command) =>
  command.opts<{ url?: string }>().url ?? fromEnvironment("DOORPLATE_URL");

/** Runs `work` with a client of a running server. The key is no flag, which `ps` would show. */
export async function withClient(command: Command, work: (client: Doorplate) => Promise<void>) {
  const url = urlOf(command) ?? "http://127.0.0.1:3000";
  const key = fromEnvironment("DOORPLATE_KEY");
  if (!key) throw new Error("Set DOORPLATE_KEY to a key, such as `doorplate app add` prints.");
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new Error(`--url or DOORPLATE_URL must be an http:// or https:// address, not "${url}".`);
  }
  const client = new Doorplate({ url, key });
  try {
    await work(client);
  } finally {
    await client.close();
  }
}

/** Through a server if a key or an address is given, and otherwise on the database, as an admin. */
export function onServerOrDatabase(command: Command, work: (run: Run) => Promise<void>) {
  if (!fromEnvironment("DOORPLATE_KEY") && !urlOf(command)) return operate(command, work);
  return withClient(command, (client) => work((name, body) => client.call(name, body)));
}
