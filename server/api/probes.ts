import { Router } from "express";
import type { Core } from "../core/core.ts";
import { refusalFor } from "../commands/run.ts";
import { sendRefusal } from "./http-call.ts";

/** For a process manager, a load balancer and Prometheus. */
export const probes = (core: Core): Router =>
  Router()
    .get("/healthz", (_, response) => {
      response.json({ status: "alive" });
    })
    .get("/readyz", async (_, response) => {
      const { journal } = core;
      try {
        await journal.view();
        // A node that is out of rotation gets no command with which to find that it has recovered.
        if (journal.fault) await journal.write(() => Promise.resolve());
        response.json({ status: "ready" });
      } catch (error) {
        sendRefusal(response, refusalFor(error, core.log));
      }
    })
    .get("/metrics", async (_, response) => {
      const { contentType, text } = await core.metrics.report();
      response.type(contentType).send(text);
    });
