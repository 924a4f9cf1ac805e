import { objectOf } from "./breaks.ts";

const text = { type: "string" };

function commandsIn(command, above = []) {
  const words = [...above, command.name()];
  const takes = objectOf([
    ...command.registeredArguments.map(({ variadic, required }, at) => [
      `argument ${at + 1}`,
      variadic ? { type: ["string", "array"] } : text,
      required,
    ]),
    ...command.options.flatMap(({ short, long, required, mandatory, defaultValue }) => {
      const value = { type: required ? "string" : "boolean", default: defaultValue };
      return [[long, value, mandatory], ...(short ? [[short, value]] : [])];
    }),
  ]);
  return [
    [words.join(" "), { type: "object", takes }],
    ...command.commands.flatMap((child) => commandsIn(child, words)),
  ];
}

/** The commands with their arguments and flags, and the settings' names, as a contract. */
export function cliContract(program, settingTable) {
  const settings = objectOf(Object.values(settingTable).map(({ name }) => [name, text]));
  const contract = objectOf([...commandsIn(program), ["settings", settings]]);
  // As a file would hold it, with nothing undefined.
  return JSON.parse(JSON.stringify(contract));
}
