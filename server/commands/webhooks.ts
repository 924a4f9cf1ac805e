import { addWebhook, changeWebhook, listWebhooks, removeWebhook } from "../webhooks/registry.ts";
import { asAdmin, readAs, writeAs, type Handlers } from "./call.ts";

export const webhookCommands: Handlers<`webhooks.${"list" | "add" | "update" | "remove"}`> = {
  "webhooks.list": (call) =>
    readAs(asAdmin, call, async ({ db }) => ({ webhooks: await listWebhooks(db) })),

  "webhooks.add": (call, input) =>
    writeAs(asAdmin, call, (write, actor) => addWebhook(write, input, actor)),

  "webhooks.update": (call, input) =>
    writeAs(asAdmin, call, (write, actor) => changeWebhook(write, input, actor)),

  "webhooks.remove": (call, { id }) =>
    writeAs(asAdmin, call, async (write, actor) => {
      await removeWebhook(write, id, actor);
      return {};
    }),
};
