import { Command } from "commander";
import { operate, printKey } from "./operate.ts";
import { withDatabaseFlags } from "./setting-flags.ts";

interface Output {
  json?: boolean;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function appCommand() {
  const app = new Command("app").description(
    "manage apps and their keys, directly in the database",
  );
  const sub = (name: string, about: string) =>
    withDatabaseFlags(app.command(name).description(about).option("--json", "print JSON"));

  sub("add <name>", "register an app, and print its first key")
    .option(
      "--origin <origin>",
      "a site whose pages may use the app's tickets (repeatable)",
      collect,
    )
    .action(
      async (name: string, { origin, json }: Output & { origin?: string[] }, command: Command) => {
        printKey(await operate(command, (run) => run("apps.add", { name, origins: origin })), json);
      },
    );

  sub("key <name>", "make another key; to rotate, deploy it and then revoke the old one")
    .option("--label <label>", "what the key is for")
    .action(
      async (name: string, { label, json }: Output & { label?: string }, command: Command) => {
        printKey(await operate(command, (run) => run("keys.create", { app: name, label })), json);
      },
    );

  sub("revoke <key-id>", "end a key, with its tickets and locks").action(
    async (id: string, { json }: Output, command: Command) => {
      await operate(command, (run) => run("keys.revoke", { id }));
      console.log(json ? JSON.stringify({ revoked: id }) : `Revoked ${id}.`);
    },
  );

  sub("origins <name> [origins...]", "set the sites whose pages may use the app's tickets").action(
    async (name: string, origins: string[], { json }: Output, command: Command) => {
      const changed = await operate(command, (run) => run("apps.update", { name, origins }));
      console.log(
        json
          ? JSON.stringify(changed)
          : `${changed.name} allows: ${changed.origins.join(" ") || "no site"}`,
      );
    },
  );

  sub("list", "list the apps with their origins and keys").action(
    async ({ json }: Output, command: Command) => {
      const apps = await operate(command, async (run) => {
        const { apps } = await run("apps.list", {});
        return Promise.all(
          apps.map(async (row) => ({ ...row, ...(await run("keys.list", { app: row.name })) })),
        );
      });
      if (json) return console.log(JSON.stringify({ apps }));
      for (const { name, origins, keys } of apps) {
        console.log([name, ...origins].join("  "));
        for (const key of keys)
          console.log(`  key ${key.id}  ${key.createdAt}  ${key.label ?? ""}`.trimEnd());
      }
    },
  );
  return app;
}
