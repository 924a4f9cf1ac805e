import type { CommandName, Route } from "../../../client/protocol/index.ts";
import { asAdmin, asPerson } from "../../access/roles.ts";
import type { PersonCaller } from "../../accounts/callers.ts";
import { setCover, showCovers } from "../../documents/runs/covering.ts";
import { listRoutes, removeRoute, setRoute, showRoutes } from "../../documents/runs/routes.ts";
import { showFolder } from "../../folders/catalog.ts";
import { suggestRoute } from "../../folders/lifecycle.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";

function whose(who: PersonCaller, userId = who.userId) {
  if (userId !== who.userId) asAdmin(who);
  return userId;
}

export const routeCommands: CommandTable<Extract<CommandName, `${"routes" | "cover"}.${string}`>> =
  {
    "routes.set": (call, input) =>
      writeAs(asAdmin, call, async (write, actor) => {
        const route = await setRoute(write, actor, input);
        return (await showRoutes(write.source, [route]))[0] as Route;
      }),

    "routes.list": (call) =>
      readAs(asPerson, call, async ({ db, source }) => ({
        routes: await showRoutes(source, await listRoutes(db)),
      })),

    "routes.remove": (call, { name }) =>
      writeAs(asAdmin, call, (write, actor) => removeRoute(write, actor, name)).then(() => ({})),

    "routes.suggest": (call, input) =>
      writeAs(asPerson, call, async (write, who) =>
        showFolder(write.source, who.principals, await suggestRoute(write, who, input)),
      ),

    "cover.get": (call, { userId }) =>
      readAs(asPerson, call, ({ db }, who) => showCovers(db, whose(who, userId))),

    "cover.set": (call, { userId, cover }) =>
      writeAs(asPerson, call, async (write, who) => {
        await setCover(write, call.core.locks, who, whose(who, userId), cover);
        return showCovers(write.db, whose(who, userId));
      }),
  };
