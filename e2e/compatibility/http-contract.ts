import { objectOf } from "./breaks.ts";

const membersOf = (content = {}) =>
  Object.entries(content).map(([mediaType, { schema }]) => [mediaType, schema, true]);

function operationOf({ operationId, parameters, requestBody, responses, security }) {
  const takes = objectOf([
    ...parameters.map((one) => [`${one.in} ${one.name}`, one.schema, one.required]),
    ...membersOf(requestBody?.content),
    ["credential", {}, security?.length !== 0],
  ]);
  const gives = objectOf(membersOf(responses["2XX"].content));
  // The id is also the command's name on a socket.
  return { ...objectOf([["id", { type: "string", const: operationId }]]), takes, gives };
}

/** An OpenAPI document as a contract. */
export function httpContract({ paths, components }) {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => [
      `${method.toUpperCase()} ${path}`,
      operationOf(operation),
    ]),
  );
  const refusal = objectOf(membersOf(components.responses.Refusal.content));
  return { ...objectOf([...routes, ["refusal", refusal]]), $defs: components.schemas };
}
