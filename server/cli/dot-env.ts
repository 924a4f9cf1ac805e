import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
// Node 20's own parseEnv loses the setting that follows an indented comment or a line of spaces.
import { parse } from "dotenv";

/** The file may be a host app's too, whose other lines are none of our business. */
const OUR_NAME = /^\s*(?:\w+\s+)?(DOORPLATE_\w+|DATABASE_URL|PORT|HOST)\b/;

/** Where dotenv would silently read something other than what was meant. */
function problemIn(line: string) {
  const name = OUR_NAME.exec(line)?.[1];
  if (!name) return undefined;
  const value = parse(line)[name];
  if (value === undefined) return `write it as ${name}=value`;
  if (/^["'“‘]/.test(value)) return `${name} needs a pair of straight quotes, or none`;
  // A password cut short at its #, or the \n of "C:\new".
  if (line.includes(`${value || "="}#`) || /[\r\n]/.test(value)) {
    return `put the value of ${name} in single quotes, to keep its # or \\`;
  }
  return undefined;
}

export function readDotEnv(file = ".env"): Record<string, string | undefined> {
  if (!existsSync(file)) return {};
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new Error(`${file} is not UTF-8 text. Save it as UTF-8.`);
  const text = bytes.toString();
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    const problem = problemIn(line);
    if (problem) throw new Error(`${file}, line ${at + 1}: ${problem}.`);
  }
  return parse(text);
}
