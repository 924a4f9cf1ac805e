import { Doorplate } from "doorplate/client";
import { createHostApp } from "./app.js";

const { DOORPLATE_URL: url = "http://127.0.0.1:3000", DOORPLATE_KEY: key } = process.env;
if (!key) {
  console.error("Set DOORPLATE_KEY to the app's key: see docs/embedding.md.");
  process.exit(1);
}

createHostApp(new Doorplate({ url, key }), url).listen(4000, "127.0.0.1", (error) => {
  if (error) throw error;
  console.log("The example host app is at http://127.0.0.1:4000");
});
