export const providers = ["sqlite", "postgresql"];

/** Prisma wants the provider as a literal, so each database gets its own copy of the schema. */
export const schemaFor = (provider, source) =>
  source
    .replace('provider = "sqlite"', `provider = "${provider}"`)
    .replace(/"[^"]*generated\/sqlite"/, `"./${provider}"`);
