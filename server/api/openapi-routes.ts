import { Router } from "express";
import { COOKIE } from "./credentials.ts";
import { referencePage } from "./openapi-page.ts";
import { openApiDocument } from "./openapi.ts";

/** Open to anyone, since they describe the product and say nothing of this site. */
export function openApiRoutes() {
  let document: object | undefined;
  let page: string | undefined;
  return Router({ strict: true })
    .get("/openapi.json", (_request, response) => {
      response.json((document ??= openApiDocument(COOKIE)));
    })
    .get("/reference", (_request, response) => {
      response.set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
      response.send((page ??= referencePage()));
    });
}
