import type { Db } from "../../db/database.ts";
import type { Write } from "../../journal/write.ts";
import {
  addWebhook,
  changeWebhook,
  listWebhooks,
  readWebhook,
  readWithSecret,
  removeWebhook,
} from "../../webhooks/registry.ts";
import { asAdmin } from "../../access/roles.ts";
import { readAs, writeAs, type CommandTable } from "../call.ts";

/** A receipt holds only the id, since even the address may hold a token. */
const readAgain =
  <Shown extends { id: string }>(read: (db: Db, id: string) => Promise<Shown>) =>
  ({ db }: Write) => ({
    keep: ({ id }: Shown) => id,
    again: (id: string) => read(db, id),
  });

export const webhookCommands: CommandTable<`webhooks.${"list" | "add" | "update" | "remove"}`> = {
  "webhooks.list": (call) =>
    readAs(asAdmin, call, async ({ db }) => ({ webhooks: await listWebhooks(db) })),

  "webhooks.add": (call, input) =>
    writeAs(
      asAdmin,
      call,
      (write, actor) => addWebhook(write, input, actor),
      readAgain(readWithSecret),
    ),

  "webhooks.update": (call, input) =>
    writeAs(
      asAdmin,
      call,
      (write, actor) => changeWebhook(write, input, actor),
      readAgain(readWebhook),
    ),

  "webhooks.remove": (call, { id }) =>
    writeAs(asAdmin, call, async (write, actor) => {
      await removeWebhook(write, id, actor);
      return {};
    }),
};
