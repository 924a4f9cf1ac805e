import { Agent, request } from "node:http";
import { buffer } from "node:stream/consumers";

/**
 * Requests below `/api/v1`, over node:http, since `fetch` would cost the load more than the server.
 * Each gives the answer's bytes, or throws if it is a refusal.
 */
export function httpTo(url, key) {
  const agent = new Agent({ keepAlive: true });
  return function send(method, route, { query = {}, headers = {}, body = undefined } = {}) {
    const address = `${url}/api/v1${route}?${new URLSearchParams(query)}`;
    const options = { method, agent, headers: { authorization: `Bearer ${key}`, ...headers } };
    return new Promise((resolve, reject) => {
      async function read(response) {
        const bytes = await buffer(response);
        if (response.statusCode < 300) return bytes;
        throw new Error(`${method} ${route}: ${response.statusCode} ${bytes}`);
      }
      const sent = request(address, options, (response) => resolve(read(response)));
      sent.on("error", (error) => {
        // The server closed an idle connection just as it was taken. A browser sends again too.
        if (sent.reusedSocket && !sent.res) resolve(send(method, route, { query, headers, body }));
        else reject(error);
      });
      sent.end(body);
    });
  };
}
