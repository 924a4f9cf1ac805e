import { Doorplate } from "doorplate/client";
import { createHostApp } from "./app.js";

const { DOORPLATE_URL: url = "http://127.0.0.1:3000", DOORPLATE_KEY: key } = process.env;
if (!key) {
  console.error("Set DOORPLATE_KEY to the app's key: see docs/embedding.md.");
  process.exit(1);
}

const doorplate = new Doorplate({ url, key });
await doorplate.connection.ready().catch((error) => {
  console.error(error.message);
  process.exit(1);
});

// The table starts afresh at each run, but Doorplate remembers versions and they must never go back.
const firstVersion = Date.now();

createHostApp(doorplate, url, firstVersion).listen(4000, "127.0.0.1", (error) => {
  if (error) throw error;
  console.log("The example host app is at http://127.0.0.1:4000");
});
