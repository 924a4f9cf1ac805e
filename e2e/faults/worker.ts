// A process of clients, so that holders can be frozen for real. It sends its operations to its parent.
import { count } from "./client.ts";

let going = true;
const operations = [];
const flush = (sent?) => process.send(operations.splice(0), sent);
const timer = setInterval(flush, 200);

process.on("disconnect", () => process.exit());
process.on("message", async (message) => {
  if (message === "finish") return void (going = false);
  const record = (operation) => operations.push(operation);
  await Promise.all(message.map((plan) => count(plan, record, () => going)));
  clearInterval(timer);
  flush(() => process.exit());
});
flush();
