/** Who the log names for whatever is done from the CLI. No username can begin with "@". */
export const commandLine = { userId: "@cli", userName: "Command line" } as const;

/** Who the log names for what nobody asked for just then. */
export const doorplateItself = { userId: "@doorplate", userName: "Doorplate" } as const;
