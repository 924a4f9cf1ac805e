import { startPostgresql } from "./postgresql.ts";

export default async function setup(project) {
  // Crashes are the fault suite's business, and it starts a server of its own.
  const server = await startPostgresql({ settings: { fsync: "off" } });
  project.provide("postgresql", server.url);
  return () => server.stop();
}
