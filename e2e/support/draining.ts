import { once } from "node:events";
import { request } from "node:http";
import { setImmediate } from "node:timers/promises";

/** Begins a restart that a slow upload holds up. Gives the function that lets both finish. */
export async function restartSlowly(site, person) {
  const upload = request(`${site.url}/api/v1/documents?name=slow.txt`, {
    method: "POST",
    headers: { authorization: `Bearer ${person.key}`, expect: "100-continue" },
  });
  await once(upload, "continue");
  const restarted = site.restart();
  while ((await fetch(`${site.url}/readyz`)).status !== 503) await setImmediate();
  return async () => {
    const [response] = await once(upload.end("the whole text"), "response");
    response.resume();
    await restarted;
    return response;
  };
}
